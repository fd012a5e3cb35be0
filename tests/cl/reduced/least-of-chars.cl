/*!
# OpenCL C 6.5.9: the conditional operator gives the operand that it picks.
[config]
name: Least of chars
clc_version_min: 12

[test]
name: a char is limited from above
global_size: 1
local_size: 1
arg_out: 0 buffer int[] 2
arg_in: 1 buffer char[] 1 2
!*/

kernel void test(global int *out, global const char *in) {
    out[0] = in[1] > (char)4 ? (char)4 : in[1];
}
