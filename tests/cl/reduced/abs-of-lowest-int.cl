/*!
# OpenCL C 6.15.3: abs gives an unsigned value, so the lowest int has one.
[config]
name: Abs of lowest int
clc_version_min: 12

[test]
name: its bits are negative as an int
global_size: 1
local_size: 1
arg_out: 0 buffer int[] 0
arg_in: 1 buffer int[] min
!*/

kernel void test(global int *out, global const int *in) {
    out[0] = as_int(abs(in[0u])) > 0;
}
