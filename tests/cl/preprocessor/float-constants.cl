// OpenCL C 6.15.2: the limits of float, and mathematical constants as floats.

/*!
[config]
name: Float limits and constants
clc_version_min: 11

[test]
name: the shape of the format
kernel_name: shape
arg_out: 0 buffer int[] 6 24 38 128 -37 -125 2 1 1

[test]
name: the extreme values
kernel_name: extremes
arg_out: 0 buffer float[] 0x1.fffffep127 0x1p-126 0x1p-23 0x1.fffffep127 inf inf nan

[test]
name: each constant is the nearest float
kernel_name: constants
arg_out: 0 buffer float[] \
    0x1.5bf0a8p+1 0x1.715476p+0 0x1.bcb7b2p-2  0x1.62e43p-1 0x1.26bb1cp+1 \
    0x1.921fb6p+1 0x1.921fb6p+0 0x1.921fb6p-1 0x1.45f306p-2 0x1.45f306p-1 \
    0x1.20dd76p+0 0x1.6a09e6p+0 0x1.6a09e6p-1
!*/

kernel void shape(global int *out) {
    *out++ = FLT_DIG;
    *out++ = FLT_MANT_DIG;
    *out++ = FLT_MAX_10_EXP;
    *out++ = FLT_MAX_EXP;
    *out++ = FLT_MIN_10_EXP;
    *out++ = FLT_MIN_EXP;
    *out++ = FLT_RADIX;
    *out++ = FP_ILOGB0 == INT_MIN || FP_ILOGB0 == -INT_MAX;
    *out++ = FP_ILOGBNAN == INT_MIN || FP_ILOGBNAN == INT_MAX;
}

kernel void extremes(global float *out) {
    *out++ = FLT_MAX;
    *out++ = FLT_MIN;
    *out++ = FLT_EPSILON;
    *out++ = MAXFLOAT;
    *out++ = HUGE_VALF;
    *out++ = INFINITY;
    *out++ = NAN;
}

kernel void constants(global float *out) {
    *out++ = M_E_F;
    *out++ = M_LOG2E_F;
    *out++ = M_LOG10E_F;
    *out++ = M_LN2_F;
    *out++ = M_LN10_F;
    *out++ = M_PI_F;
    *out++ = M_PI_2_F;
    *out++ = M_PI_4_F;
    *out++ = M_1_PI_F;
    *out++ = M_2_PI_F;
    *out++ = M_2_SQRTPI_F;
    *out++ = M_SQRT2_F;
    *out++ = M_SQRT1_2_F;
}
