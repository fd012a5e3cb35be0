// OpenCL C 6.5.6: and, or, exclusive or and complement.

/*!
[config]
name: Bitwise operators
types: uchar long
widths: 1 8

[test]
name: every pair of bits
arg_in:  1 buffer gentype[] 0x3c 0x5a
arg_out: 0 buffer gentype[] 0x18 0x7e 0x66 -0x3d 0x0c

[test]
name: all bits up to the highest take part
arg_in:  1 buffer gentype[] -1 0x21
arg_out: 0 buffer gentype[] 0x21 -1 -0x22 0 0x0f
!*/

kernel void bitwise(global gentype *out, global const gentype *in) {
    out[0] = in[0] & in[1];
    out[1] = in[0] | in[1];
    out[2] = in[0] ^ in[1];
    out[3] = ~in[0];
    out[4] = in[0] & (sgentype)0x0f;
}
