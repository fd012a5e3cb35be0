// OpenCL C 6.15.2: the limits of double, and mathematical constants as doubles.

/*!
[config]
name: Double limits and constants
clc_version_min: 12
require_device_extensions: cl_khr_fp64

[test]
name: the extension's macro, the shape of the format and its extreme values
kernel_name: limits
arg_out: 0 buffer double[] 1 15 53 308 1024 -307 -1021 0x1.fffffffffffffp1023 0x1p-1022 0x1p-52 inf

[test]
name: each constant is the nearest double
kernel_name: constants
arg_out: 0 buffer double[] \
    0x1.5bf0a8b145769p+1 0x1.71547652b82fep+0 0x1.bcb7b1526e50ep-2 0x1.62e42fefa39efp-1 \
    0x1.26bb1bbb55516p+1 0x1.921fb54442d18p+1 0x1.921fb54442d18p+0 0x1.921fb54442d18p-1 \
    0x1.45f306dc9c883p-2 0x1.45f306dc9c883p-1 0x1.20dd750429b6dp+0 0x1.6a09e667f3bcdp+0 \
    0x1.6a09e667f3bcdp-1
!*/

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void limits(global double *out) {
    *out++ = cl_khr_fp64;
    *out++ = DBL_DIG;
    *out++ = DBL_MANT_DIG;
    *out++ = DBL_MAX_10_EXP;
    *out++ = DBL_MAX_EXP;
    *out++ = DBL_MIN_10_EXP;
    *out++ = DBL_MIN_EXP;
    *out++ = DBL_MAX;
    *out++ = DBL_MIN;
    *out++ = DBL_EPSILON;
    *out++ = HUGE_VAL;
}

kernel void constants(global double *out) {
    *out++ = M_E;
    *out++ = M_LOG2E;
    *out++ = M_LOG10E;
    *out++ = M_LN2;
    *out++ = M_LN10;
    *out++ = M_PI;
    *out++ = M_PI_2;
    *out++ = M_PI_4;
    *out++ = M_1_PI;
    *out++ = M_2_PI;
    *out++ = M_2_SQRTPI;
    *out++ = M_SQRT2;
    *out++ = M_SQRT1_2;
}
