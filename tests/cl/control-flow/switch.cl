// C99 6.8.4.2: the switch statement.

/*!
[config]
name: Switch
require_device_features: int64
global_size: 6
local_size: 6

[test]
name: cases fall through until a break, and default may stand anywhere
kernel_name: fall_through
arg_in:  1 buffer int[] 0 1 2 3 4 -9
arg_out: 0 buffer int[] 12 2 3 3 5 45

[test]
name: sparse labels use all 64 bits, and with no match nothing runs
kernel_name: sparse
arg_in:  1 buffer long[] 1 0x100000001 min -1 0xffffffff 0
arg_out: 0 buffer int[] 1 2 3 4 0 0

[test]
name: inside a loop break ends the switch and continue the trip
kernel_name: in_loop
arg_in:  1 buffer int[] 0 1 2 3 4 6
arg_out: 0 buffer int[] 0 11 11 111 122 222
!*/

kernel void fall_through(global int *out, global const int *in) {
    int trace = 0;
    switch (in[get_global_id(0)]) {
    case 0: trace = trace * 10 + 1;
    case 1: trace = trace * 10 + 2; break;
    case 2:
    case 3: trace = trace * 10 + 3; break;
    default: trace = trace * 10 + 4;
    case 4: trace = trace * 10 + 5;
    }
    out[get_global_id(0)] = trace;
}

kernel void sparse(global int *out, global const long *in) {
    size_t i = get_global_id(0);
    out[i] = 0;
    switch (in[i]) {
    case 1: out[i] = 1; break;
    case 0x100000001: out[i] = 2; break;
    case LONG_MIN: out[i] = 3; break;
    case -1: out[i] = 4; break;
    }
}

kernel void in_loop(global int *out, global const int *trips) {
    int sum = 0;
    for (int k = 0; k < trips[get_global_id(0)]; k++) {
        switch (k % 3) {
        case 0: sum += 1; break;
        case 1: continue;
        default: sum += 90;
        }
        sum += 10;
    }
    out[get_global_id(0)] = sum;
}
