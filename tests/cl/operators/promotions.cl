// OpenCL C 6.4.6 and C99 6.3.1: scalars below int are promoted, and mixed operands take a common type.

/*!
[config]
name: Integer promotions and the usual arithmetic conversions
require_device_features: int64

[test]
name: unsigned bytes are added and multiplied as ints
kernel_name: bytes
arg_in:  1 buffer uchar[] 200 100
arg_out: 0 buffer int[] 300 20000 -100 -201 -200 150

[test]
name: a negative char stays negative beside an unsigned short
kernel_name: narrow_signs
arg_in:  1 buffer char[] -6
arg_in:  2 buffer ushort[] 3
arg_out: 0 buffer int[] 1 -2 -3

[test]
name: an int beside a uint becomes unsigned, but a uint beside a long does not
kernel_name: wide_signs
arg_in:  1 buffer int[] -6
arg_in:  2 buffer uint[] 3
arg_out: 0 buffer long[] 0 1431655763 4294967293 1 -2 0

[test]
name: a product of uints wraps before it is widened
kernel_name: widening
arg_in:  1 buffer uint[] 0x10001 0x30000
arg_out: 0 buffer ulong[] 0x30000 0x300030000

[test]
name: an integer beside a float is rounded to float first
kernel_name: with_float
arg_in:  1 buffer int[] 16777217 7 2
arg_in:  2 buffer float[] 16777216
arg_out: 0 buffer float[] 1 0 16777220 3
!*/

kernel void bytes(global int *out, global const uchar *in) {
    out[0] = in[0] + in[1];
    out[1] = in[0] * in[1];
    out[2] = in[1] - in[0];
    out[3] = ~in[0];
    out[4] = -in[0];
    out[5] = (in[0] + in[1]) / 2;
}

kernel void narrow_signs(global int *out, global const char *s, global const ushort *u) {
    out[0] = *s < *u;
    out[1] = *s / *u;
    out[2] = *s + *u;
}

kernel void wide_signs(global long *out, global const int *s, global const uint *u) {
    out[0] = *s < *u;
    out[1] = *s / *u;
    out[2] = *s + *u;
    out[3] = (long)*s < *u;
    out[4] = (long)*s / *u;
    out[5] = *s < (ulong)*u;
}

kernel void widening(global ulong *out, global const uint *in) {
    out[0] = in[0] * in[1];
    out[1] = (ulong)in[0] * in[1];
}

kernel void with_float(global float *out, global const int *n, global const float *x) {
    out[0] = n[0] == *x;
    out[1] = n[0] - *x;
    out[2] = n[1] / n[2] + *x;
    out[3] = n[1] / n[2];
}
