// OpenCL C 6.4.3: the modifiers of convert_, on scalars and on vectors.

/*!
[config]
name: Rounding and saturating conversions
# The rounding modes come in the order rte, rtz, rtp, rtn. The last lane is also converted as a scalar.

[test]
name: each mode has its own way with ties
kernel_name: rounding
arg_in:  1 buffer float4[] 0.5 1.5 -0.5 -2.5
arg_out: 0 buffer int4[] 0 2 0 -2   0 1 0 -2   1 2 0 -2   0 1 -1 -3
arg_out: 2 buffer int[] -2 -2 -2 -3

[test]
name: each mode has its own way with other fractions
kernel_name: rounding
arg_in:  1 buffer float4[] 3 2.75 -0.25 -2.75
arg_out: 0 buffer int4[] 3 3 0 -3   3 2 0 -2   3 3 0 -2   3 2 -1 -3
arg_out: 2 buffer int[] -3 -2 -2 -3

[test]
name: values out of range are clamped
kernel_name: saturation
arg_in:  2 buffer int4[] 300 -300 127 -1
arg_in:  3 buffer float4[] 3e9 -3e9 inf -7.5
arg_out: 0 buffer char4[] 127 -128 127 -1   127 -128 127 -1
arg_out: 1 buffer int4[] max min max -7   255 0 255 0

[test]
name: NaN saturates to zero
kernel_name: saturation
arg_in:  2 buffer int4[] 128 -129 min max
arg_in:  3 buffer float4[] nan -inf 255.5 nan
arg_out: 0 buffer char4[] 127 -128 -128 127   127 -128 -128 127
arg_out: 1 buffer int4[] 0 min 255 0   0 0 255 0
!*/

kernel void rounding(global int4 *out, global const float4 *in, global int *scalars) {
    out[0] = convert_int4_rte(*in);
    out[1] = convert_int4_rtz(*in);
    out[2] = convert_int4_rtp(*in);
    out[3] = convert_int4_rtn(*in);
    float x = (*in).w;
    scalars[0] = convert_int_rte(x);
    scalars[1] = convert_int_rtz(x);
    scalars[2] = convert_int_rtp(x);
    scalars[3] = convert_int_rtn(x);
}

// Before OpenCL 3.1 the specification only recommends that NaN gives 0, so there 0 takes its place.
#if __OPENCL_VERSION__ >= 310
#define BINDING(x) (x)
#else
#define BINDING(x) select(x, (float4)0.0f, isnan(x))
#endif

kernel void saturation(global char *chars, global int4 *ints, global const int *n, global const float4 *x) {
    vstore4(convert_char4_sat(vload4(0, n)), 0, chars);
    for (int i = 0; i < 4; i++)
        chars[4 + i] = convert_char_sat(n[i]);
    ints[0] = convert_int4_sat(BINDING(*x));
    ints[1] = convert_int4(convert_uchar4_sat(BINDING(*x)));
}
