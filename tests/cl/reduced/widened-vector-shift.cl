/*!
# OpenCL C 6.4.3: a conversion to a wider type keeps the value.
[config]
name: Widened vector shift
clc_version_min: 12

[test]
name: the top bit is shifted into the upper half
global_size: 1
local_size: 1
arg_out: 0 buffer long2[] 257802 8589934338
arg_in: 1 buffer uint2[] 128901 4294967169
!*/

kernel void test(global long2 *out, global const uint2 *in) {
    out[0] = convert_long2(in[0u]) << (long2)(1L);
}
