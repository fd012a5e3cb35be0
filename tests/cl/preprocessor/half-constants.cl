/*!
# OpenCL C 6.15.2: the limits of half, and the mathematical constants rounded to it.
[config]
name: The constants of half
require_device_extensions: cl_khr_fp16

[test]
name: the limits are those of binary16
kernel_name: limits
arg_out: 0 buffer int[] 3 11 4 16 -4 -13 2
arg_out: 1 buffer half[] 65504 0x1p-14 0x1p-10

[test]
name: each constant is the nearest half
kernel_name: constants
arg_out: 0 buffer half[] 2.718281828 1.442695041 0.434294482 0.693147181 2.302585093 3.141592654 1.570796327 \
                         0.785398163 0.318309886 0.636619772 1.128379167 1.414213562 0.707106781
!*/

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void limits(global int *integers, global half *halves) {
    int list[] = {HALF_DIG, HALF_MANT_DIG, HALF_MAX_10_EXP, HALF_MAX_EXP, HALF_MIN_10_EXP, HALF_MIN_EXP, HALF_RADIX};
    for (int i = 0; i < 7; i++) integers[i] = list[i];
    halves[0] = HALF_MAX;
    halves[1] = HALF_MIN;
    halves[2] = HALF_EPSILON;
}

kernel void constants(global half *out) {
    half list[] = {M_E_H,    M_LOG2E_H, M_LOG10E_H, M_LN2_H,      M_LN10_H,  M_PI_H,     M_PI_2_H,
                   M_PI_4_H, M_1_PI_H,  M_2_PI_H,   M_2_SQRTPI_H, M_SQRT2_H, M_SQRT1_2_H};
    for (int i = 0; i < 13; i++) out[i] = list[i];
}
