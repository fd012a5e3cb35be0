// OpenCL C 6.4.1, 6.4.2 and 6.5.15: conversions in calls, returns and assignments, and from scalars to vectors.

/*!
[config]
name: Implicit conversions and widening

[test]
name: arguments and results take their declared types
kernel_name: calls
arg_in:  1 buffer float[] 300.75
arg_out: 0 buffer float[] 300 44 150

[test]
name: a scalar is converted and then fills every lane
kernel_name: widen
arg_in:  2 buffer float[] -2.75
arg_in:  3 buffer uchar[] 255
arg_out: 0 buffer int4[] -2 -2 -2 -2   255 255 255 255
arg_out: 1 buffer float4[] 255 255 255 255   -2.75 -2.75 -2.75 -2.75
!*/

float takes_int(int n) { return n; }
uchar returns_uchar(int n) { return n; }
short returns_short(float x) { return x * 0.5f; }

kernel void calls(global float *out, global const float *in) {
    out[0] = takes_int(*in);
    out[1] = returns_uchar(*in);
    out[2] = returns_short(*in);
}

kernel void widen(global int4 *ints, global float4 *floats, global const float *x, global const uchar *byte) {
    ints[0] = (int4)*x;
    ints[1] = *byte;
    floats[0] = (float4)*byte;
    floats[1] = *x;
}
