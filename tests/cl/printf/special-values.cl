/*!
# OpenCL C 6.15.14: where the text is the driver's choice, it must be one of those that C99 lists.
[config]
name: Infinity and hexadecimal floats
clc_version_min: 12
require_fp: float inf_nan

[test]
name: infinity has a short name and a long one
kernel_name: infinite
arg_in: 0 float inf
expect_printf: inf -inf INF
or_printf: infinity -infinity INFINITY

[test]
name: the first hexadecimal digit may be any but zero
kernel_name: hexadecimal
arg_in: 0 float 7.5
expect_printf: 0x1.e0p+2
or_printf: 0x3.c0p+1
or_printf: 0x7.80p+0
or_printf: 0xf.00p-1
!*/

kernel void infinite(float x) { printf("%f %e %G\n", x, -x, x); }
kernel void hexadecimal(float x) { printf("%.2a\n", x); }
