/*!
# OpenCL C 6.15.7: vstore_halfn needs only the alignment of one half. The halves 1 to 8 are 0x3c00 to 0x4800.
[config]
name: Stores of halves off a vector's alignment
clc_version_min: 11

[test]
name: one vector is stored at two odd places
arg_in:  out buffer ushort[20] repeat 7
arg_in:  in buffer float8[1] series 1 1
arg_in:  step uint 10
arg_in:  end uint 20
arg_out: out buffer ushort[] 7 0x3c00 0x4000 0x4200 0x4400 0x4500 0x4600 0x4700 0x4800 7 \
                             7 0x3c00 0x4000 0x4200 0x4400 0x4500 0x4600 0x4700 0x4800 7
!*/

kernel void store_often(global half *out, global const float8 *in, uint step, uint end) {
    float8 values = *in;
    for (uint place = 1; place < end; place += step) vstore_half8(values, 0, out + place);
}
