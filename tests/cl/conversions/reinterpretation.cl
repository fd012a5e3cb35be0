// OpenCL C 6.4.4: as_type keeps the bits. Other changes of the lane count than 4 to 3 are left to the implementation.

/*!
[config]
name: Reinterpretation with as_type
clc_version_min: 11

[test]
name: a float shows its bits
kernel_name: float_bits
arg_in:  2 buffer float4[] 1 -0.0 inf 0x1p-149
arg_out: 0 buffer uint4[] 0x3f800000 0x80000000 0x7f800000 1
arg_out: 1 buffer uint[] 0x3f800000

[test]
name: bits become a float with no conversion
kernel_name: make_float
arg_in:  1 buffer uint[] 0xc0490000
arg_out: 0 buffer float[] -3.140625 3.140625

[test]
name: small integers change sign with no promotion
kernel_name: small
arg_in:  1 buffer uchar2[] 0x80 0xff
arg_in:  2 buffer short[] -2
arg_out: 0 buffer int[] -128 -1 -128 0xfffe

[test]
name: a 4-vector becomes a 3-vector
kernel_name: drop_lane
arg_in:  1 buffer uint4[] 0x3f800000 0x40000000 0xbf000000 0x7fc00000
arg_out: 0 buffer float3[] 1 2 -0.5

[test]
name: the result of a comparison masks floats
kernel_name: mask
arg_in:  1 buffer float4[] 1 5 -3 8   2 4 0 9
arg_out: 0 buffer float4[] 1 0 -3 8
!*/

kernel void float_bits(global uint4 *vector, global uint *scalar, global const float4 *in) {
    *vector = as_uint4(*in);
    *scalar = as_uint((*in).x);
}

kernel void make_float(global float *out, global const uint *in) {
    out[0] = as_float(*in);
    out[1] = as_float(*in & 0x7fffffff);
}

kernel void small(global int *out, global const uchar2 *bytes, global const short *word) {
    char2 c = as_char2(*bytes);
    out[0] = c.x;
    out[1] = c.y;
    out[2] = as_char((*bytes).x);
    out[3] = as_ushort(*word);
}

kernel void drop_lane(global float3 *out, global const uint4 *in) {
    *out = as_float3(*in);
}

kernel void mask(global float4 *out, global const float4 *in) {
    *out = as_float4(as_int4(in[0]) & (in[0] < in[1]));
}
