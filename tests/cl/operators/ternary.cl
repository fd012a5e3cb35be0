// OpenCL C 6.5.9: a scalar condition is tested against zero, and a vector's lanes by their top bit.

/*!
[config]
name: The selection operator

[test]
name: a vector condition picks lane by lane
kernel_name: by_lanes
arg_in:  1 buffer int4[] -1 0 0 -1
arg_in:  2 buffer float4[] 1 2 3 4   10 20 30 40
arg_out: 0 buffer float4[] 1 20 30 4   1 0.5 0.5 4

[test]
name: only the top bit of a lane counts
kernel_name: by_lanes
arg_in:  1 buffer int4[] 1 max min -2
arg_in:  2 buffer float4[] 1 2 3 4   10 20 30 40
arg_out: 0 buffer float4[] 10 20 3 4   0.5 0.5 3 4

[test]
name: the top bit of an unsigned byte counts too
kernel_name: by_bytes
arg_in:  1 buffer uchar4[] 0x7f 0x80 0 0xff   1 2 3 4   10 20 30 40
arg_out: 0 buffer uchar4[] 10 2 30 4

[test]
name: a scalar condition of 1 picks the whole first vector
kernel_name: by_scalar
arg_in:  2 buffer int[] 1 -3
arg_in:  3 buffer int4[] 1 2 3 4   10 20 30 40
arg_out: 0 buffer int4[] 1 2 3 4
arg_out: 1 buffer float[] 4294967296 -3

[test]
name: a scalar condition of 0 picks the whole second vector
kernel_name: by_scalar
arg_in:  2 buffer int[] 0 -3
arg_in:  3 buffer int4[] 1 2 3 4   10 20 30 40
arg_out: 0 buffer int4[] 10 20 30 40
arg_out: 1 buffer float[] 7 0.5
!*/

kernel void by_lanes(global float4 *out, global const int4 *condition, global const float4 *in) {
    out[0] = *condition ? in[0] : in[1];
    out[1] = *condition ? in[0] : 0.5f;
}

kernel void by_bytes(global uchar4 *out, global const uchar4 *in) {
    *out = in[0] ? in[1] : in[2];
}

/* The two arms take a common type, whichever is chosen: uint in the first, float in the second. */
kernel void by_scalar(global int4 *out, global float *common, global const int *in, global const int4 *vectors) {
    *out = in[0] ? vectors[0] : vectors[1];
    common[0] = in[0] ? in[1] : 7u;
    common[1] = in[0] ? in[1] : 0.5f;
}
