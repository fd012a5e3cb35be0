/*!
# OpenCL C 6.15.8 and 6.15.14: an assertion that would print and then spin holds, in a loop before a barrier.
[config]
name: A printf and an endless loop that are never reached
clc_version_min: 12
may_hang: true

[test]
name: the group goes on past the barrier
global_size: 4
local_size: 4
arg_in:  1 buffer int[] 8 9 10
arg_out: 0 buffer int[] repeat 8
!*/

void assert_positive(global int *values) {
    for (int n = 0; n < 3; n++) {
        if (values[n] <= 0) {
            printf("value %d is not positive\n", n);
            for (;;) {}
        }
    }
}

kernel void checked(global int *out, global int *values) {
    if (get_local_id(0) == 0) assert_positive(values);
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_global_id(0)] = values[0];
}
