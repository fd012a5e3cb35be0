/*!
# OpenCL C 6.5 and C99 6.8.5: a loop runs while its condition holds.
[config]
name: Uniform loop in uneven loop
clc_version_min: 12

[test]
name: each work-item makes its own number of outer trips
global_size: 2
local_size: 2
arg_out: 0 buffer uint[] 1 0
arg_out: 1 buffer uchar[] 7 7
arg_in: 2 buffer uchar[] 0 65
!*/

kernel void test(global uint *out, global uchar *out2, global const uchar *in) {
    int id = get_global_id(0);
    uchar v = 0;
    uint sum = 0u;
    for (uint i = 0u; i < (in[id] & 3) + 1; i++) {
        for (int i2 = 0; i2 < 8; i2++) v = i2;
        sum ^= 1u;
    }
    out2[id] = v;
    out[id] = sum;
}
