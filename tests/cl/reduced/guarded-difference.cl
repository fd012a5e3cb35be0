/*!
# OpenCL C 6.5.9: the conditional operator evaluates only the operand that it picks.
[config]
name: Guarded difference
clc_version_min: 12

[test]
name: a difference that would overflow is not used
global_size: 1
local_size: 1
arg_in: 0 int 1
arg_out: 1 buffer int[] 0
arg_in: 2 buffer int[] min
!*/

kernel void test(int n, global int *out, global const int *in) {
    out[0] = in[0] > n ? in[0] - n : 0;
}
