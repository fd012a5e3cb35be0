/*!
# OpenCL C 6.15.3: abs gives an unsigned value, so the lowest short has one.
[config]
name: Abs of lowest short
clc_version_min: 12

[test]
name: its bits are negative as a short
global_size: 1
local_size: 1
arg_out: 0 buffer int[] -32768
arg_in: 1 buffer short[] min
!*/

kernel void test(global int *out, global const short *in) {
    out[0] = as_short(abs(in[0u]));
}
