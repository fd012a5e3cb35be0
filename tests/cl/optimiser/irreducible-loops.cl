/*!
# OpenCL C 6.11: loops that can be entered at more than one place. An implementation may refuse to build them;
# if yours does, put this file on its skips list. One that builds them must get them right.
[config]
name: Irreducible loops
clc_version_min: 11
global_size: 8
local_size: 8

[test]
name: a goto enters a loop in the middle
kernel_name: two_entries
arg_in:  0 buffer int[] 1 2 5 8 9 12 21 30
arg_out: 0 buffer int[] 0 4 4 88 30 294 1926 55302

[test]
name: a switch enters an unrolled loop
kernel_name: unrolled
arg_in:  0 buffer int[] 1 2 5 8 9 12 21 30
arg_out: 0 buffer int[] 1 3 15 36 45 78 231 465

[test]
name: three states jump to each other
kernel_name: three_states
arg_in:  0 buffer int[] 1 2 5 8 9 12 21 30
arg_out: 0 buffer int[] 2 14 55 217 110 103 409 487
!*/

kernel void two_entries(global int *data) {
    int n = data[get_global_id(0)], total = 0;
    if (n & 1) goto middle;
    do {
        total += n;
    middle:
        total *= 2;
        n -= 3;
    } while (n > 0);
    data[get_global_id(0)] = total;
}

kernel void unrolled(global int *data) {
    int n = data[get_global_id(0)], total = 0;
    switch (n % 3) {
        do {
        case 0: total += n--;
        case 2: total += n--;
        case 1: total += n--;
        } while (n > 0);
    }
    data[get_global_id(0)] = total;
}

#define STATE(name, digit, if_even, if_odd) \
    name:                                   \
    path = 4 * path + digit;                \
    n >>= 1;                                \
    if (n == 0) goto done;                  \
    if (n & 1) goto if_odd;                 \
    goto if_even

kernel void three_states(global int *data) {
    int n = data[get_global_id(0)], path = 0;
    if (n % 3 == 1) goto b;
    if (n % 3 == 2) goto c;
    STATE(a, 1, b, c);
    STATE(b, 2, c, a);
    STATE(c, 3, a, b);
done:
    data[get_global_id(0)] = path;
}
