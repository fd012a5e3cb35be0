/*!
# OpenCL C 6.3.6, 6.3.7, 6.4.3 and 6.5: vectors of half. Each work-item takes 33 values as one vector of each width.
[config]
name: Vectors of half
clc_version_min: 11
require_device_extensions: cl_khr_fp16
require_fp: half round_to_nearest inf_nan
global_size: 2

[test]
name: the macro is defined
kernel_name: macros
global_size: 1
arg_out: 0 buffer int[1] repeat 1

[test]
name: arithmetic works lane by lane
kernel_name: arithmetic
arg_in:  a buffer half[66] random range 1 100
arg_in:  b buffer half[66] random range -50 -1
arg_out: sum        buffer half[66] = a + b
arg_out: difference buffer half[66] = a - b
arg_out: product    buffer half[66] = a * b
arg_out: quotient   buffer half[66] = a / b tolerance 1 ulp
arg_out: scaled     buffer half[66] = -a * 3

[test]
name: a comparison gives -1 in a lane of the same size
kernel_name: compare
arg_in:  a buffer half[66] repeat 1 2 3 nan -0.0
arg_in:  b buffer half[66] repeat 2 2 -inf 1 0
arg_out: less    buffer short[66] repeat -1 0 0 0 0
arg_out: unequal buffer short[66] repeat -1 0 -1 -1 0
arg_out: chosen  buffer half[66] repeat 2 2 3 1 -0.0 exact

[test]
name: conversions to and from integers
kernel_name: integers
arg_in:  in buffer half[66] repeat 2.5 -3.5 300.75 -0.25 -1000
arg_out: truncated buffer int[66] repeat 2 -3 300 0 -1000
arg_out: saturated buffer char[66] repeat 2 -4 127 0 -128
arg_out: back      buffer half[66] repeat 2 -3 300 0 -1000

[test]
name: each mode rounds a float its own way
kernel_name: narrow
arg_in:  in buffer float[66] repeat 0x1.002p0 0x1.006p0 -0x1.0021p0 -0x1.001p0 65520
arg_out: nearest buffer half[66] repeat 1 0x1.008p0 -0x1.004p0 -1 inf
arg_out: inwards buffer half[66] repeat 1 0x1.004p0 -1 -1 65504
arg_out: up      buffer half[66] repeat 0x1.004p0 0x1.008p0 -1 -1 inf
arg_out: down    buffer half[66] repeat 1 0x1.004p0 -0x1.004p0 -0x1.004p0 65504

[test]
name: literals and swizzles
kernel_name: rearrange
global_size: 1
arg_in:  in buffer half16[1] series 0.5 1
arg_out: out buffer half16[] \
    15.5 14.5 13.5 12.5  3.5 3.5 0.5  -1  1.5 3.5 5.5 7.5  2.5 2.5  9.5 8.5 \
    5.5 1.5 4.5 3.5  4.5 5.5 6.5 7.5  0.25 9.5 0.25 11.5  0.25 13.5 0.25 15.5
!*/

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define AT_EACH_WIDTH(step)            \
    size_t at = 33 * get_global_id(0); \
    step(2) at += 2; step(3) at += 3; step(4) at += 4; step(8) at += 8; step(16)
#define GET(n, from) vload##n(0, from + at)
#define PUT(n, to, value) vstore##n(value, 0, to + at);

#define ARITHMETIC(n)                         \
    PUT(n, sum, GET(n, a) + GET(n, b))        \
    PUT(n, difference, GET(n, a) - GET(n, b)) \
    PUT(n, product, GET(n, a) * GET(n, b))    \
    PUT(n, quotient, GET(n, a) / GET(n, b))   \
    PUT(n, scaled, -GET(n, a) * (half)3)

kernel void arithmetic(global half *sum, global half *difference, global half *product, global half *quotient,
                       global half *scaled, global half *a, global half *b) {
    AT_EACH_WIDTH(ARITHMETIC)
}

#define COMPARE(n)                          \
    PUT(n, less, GET(n, a) < GET(n, b))     \
    PUT(n, unequal, GET(n, a) != GET(n, b)) \
    PUT(n, chosen, GET(n, a) >= GET(n, b) ? GET(n, a) : GET(n, b))

kernel void compare(global short *less, global short *unequal, global half *chosen, global half *a, global half *b) {
    AT_EACH_WIDTH(COMPARE)
}

#define INTEGERS(n)                                          \
    PUT(n, truncated, convert_int##n(GET(n, in)))            \
    PUT(n, saturated, convert_char##n##_sat_rte(GET(n, in))) \
    PUT(n, back, convert_half##n(GET(n, truncated)))

kernel void integers(global int *truncated, global char *saturated, global half *back, global half *in) {
    AT_EACH_WIDTH(INTEGERS)
}

#define NARROW(n)                                      \
    PUT(n, nearest, convert_half##n(GET(n, in)))       \
    PUT(n, inwards, convert_half##n##_rtz(GET(n, in))) \
    PUT(n, up, convert_half##n##_rtp(GET(n, in)))      \
    PUT(n, down, convert_half##n##_rtn(GET(n, in)))

kernel void narrow(global half *nearest, global half *inwards, global half *up, global half *down, global float *in) {
    AT_EACH_WIDTH(NARROW)
}

kernel void rearrange(global half16 *out, global half16 *in) {
    half16 v = *in;
    half4 low = v.s0123;
    out[0] = (half16)(v.sfedc, low.wwx, (half)-1, v.lo.odd, (half2)(low.z), v.hi.s10);
    v.s20 = v.s45;
    v.hi.even = (half4)((half)0.25f);
    out[1] = v;
}

kernel void macros(global int *out) {
#ifdef cl_khr_fp16
    out[0] = 1;
#endif
}
