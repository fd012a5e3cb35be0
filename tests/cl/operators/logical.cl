// OpenCL C 6.5.7 and 6.5.8: and, or and not.

/*!
[config]
name: Logical operators
clc_version_min: 12
# The results are those of a && b, a || b and !a.

[test]
name: any bit makes a scalar true and the result is 1
kernel_name: scalars
global_size: 4
arg_in:  1 buffer int2[] 0 0   0 -5   0x100 0   2 4
arg_out: 0 buffer int[] 0 0 1   0 1 1   0 1 0   1 1 0

[test]
name: a fraction and NaN are true and minus zero is false
kernel_name: floats
global_size: 3
arg_in:  1 buffer float2[] 0.25 nan   -0.0 0.0   -0.0 inf
arg_out: 0 buffer int[] 1 1 0   0 0 1   0 1 1

[test]
name: a true lane of an integer vector is all bits set
kernel_name: vectors
arg_in:  1 buffer uchar4[] 0 0 128 2   0 9 0 4
arg_out: 0 buffer char4[] 0 0 0 -1   0 -1 -1 -1   -1 -1 0 0

[test]
name: float vectors give int lanes
kernel_name: float_vectors
arg_in:  1 buffer float4[] -0.0 0 0.5 nan   0 -2 0 inf
arg_out: 0 buffer int4[] 0 0 0 -1   0 -1 -1 -1   -1 -1 0 0
!*/

kernel void scalars(global int *out, global const int2 *in) {
    int2 v = in[get_global_id(0)];
    out += 3 * get_global_id(0);
    out[0] = v.x && v.y;
    out[1] = v.x || v.y;
    out[2] = !v.x;
}

kernel void floats(global int *out, global const float2 *in) {
    float2 v = in[get_global_id(0)];
    out += 3 * get_global_id(0);
    out[0] = v.x && v.y;
    out[1] = v.x || v.y;
    out[2] = !v.x;
}

kernel void vectors(global char4 *out, global const uchar4 *in) {
    out[0] = in[0] && in[1];
    out[1] = in[0] || in[1];
    out[2] = !in[0];
}

kernel void float_vectors(global int4 *out, global const float4 *in) {
    out[0] = in[0] && in[1];
    out[1] = in[0] || in[1];
    out[2] = !in[0];
}
