/*!
# C99 6.7.8: elements without an initialiser are zero.
[config]
name: Partly initialised vectors
clc_version_min: 12

[test]
name: an array of vectors ends in zeros
global_size: 1
local_size: 1
arg_out: 0 buffer uint4[] 1 1 1 1
!*/

kernel void test(global uint4 *out) {
    int4 a[8] = {(int4)(0), (int4)(1)};
    uint4 sum = (uint4)(0u);
    for (int k = 0; k < 8; k++) sum ^= convert_uint4(a[k]);
    out[0] = sum;
}
