// OpenCL C 6.3.7: lo, hi, even and odd.

/*!
[config]
name: Halves of a vector
clc_version_min: 11

[test]
name: each suffix picks its half
kernel_name: read
arg_in:  1 buffer short16[1] series 0 1
arg_out: 0 buffer short8[] 0 1 2 3 4 5 6 7   8 9 10 11 12 13 14 15   0 2 4 6 8 10 12 14   1 3 5 7 9 11 13 15

[test]
name: suffixes nest down to a scalar
kernel_name: nested
arg_in:  1 buffer int16[1] series 0 1
arg_out: 0 buffer int[] 11 5 14 3

[test]
name: halves can be assigned
kernel_name: write
arg_in:  1 buffer float4[] 1 2 3 4   10 20 30 40
arg_out: 0 buffer float8[] 1 10 2 20 3 30 4 40   10 20 30 40 1 10 3 20

[test]
name: a 3-vector splits as if it had four lanes
kernel_name: three
arg_in:  1 buffer int3[] 1 2 3
arg_out: 0 buffer int[] 1 2 3 1 3 2
!*/

kernel void read(global short8 *out, global const short16 *in) {
    short16 v = *in;
    out[0] = v.lo;
    out[1] = v.hi;
    out[2] = v.even;
    out[3] = v.odd;
}

kernel void nested(global int *out, global const int16 *in) {
    int16 v = *in;
    out[0] = v.hi.lo.hi.hi;
    out[1] = v.odd.even.odd.even;
    out[2] = v.even.hi.odd.y;
    out[3] = v.lo.s13.hi;
}

kernel void write(global float8 *out, global const float4 *in) {
    out[0].even = in[0];
    out[0].odd = in[1];
    float8 v = (float8)(0.0f);
    v.lo = in[1];
    v.hi = in[0];
    v.hi.odd = in[1].lo;
    out[1] = v;
}

/* The fourth lane is undefined, so hi.y and odd.y are never read. */
kernel void three(global int *out, global const int3 *in) {
    int3 v = *in;
    out[0] = v.lo.x;
    out[1] = v.lo.y;
    out[2] = v.hi.x;
    out[3] = v.even.x;
    out[4] = v.even.y;
    out[5] = v.odd.x;
}
