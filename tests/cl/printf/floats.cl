/*!
# OpenCL C 6.15.14.2: the conversions f, e, g and a. Every value is exact as a float, and none is a tie when rounded.
[config]
name: printf of floating-point values
clc_version_min: 12

[test]
name: f has six decimals unless a precision says otherwise
kernel_name: fixed
arg_in:  0 float 12.328125
expect_printf: 12.328125 12.33 12 12.

[test]
name: rounding carries into the integer part
kernel_name: fixed
arg_in:  0 float 0x1.3ffp3
expect_printf: 9.998047 10.00 10 10.

[test]
name: negative zero keeps its sign
kernel_name: fixed
arg_in:  0 float -0.0
expect_printf: -0.000000 -0.00 -0 -0.

[test]
name: flags and widths pad the whole number
kernel_name: padding
arg_in:  0 float -2.375
expect_printf: [   -2.375] [-2.375   ] [-0002.375] [-2.4]

[test]
name: e has an exponent of at least two digits
kernel_name: exponent
arg_in:  0 float 1536.25
expect_printf: 1.536250e+03 1.54e+03 1.536E+03

[test]
name: e of zero has the exponent zero
kernel_name: exponent
arg_in:  0 float 0
expect_printf: 0.000000e+00 0.00e+00 0.000E+00

[test]
name: g drops trailing zeros
kernel_name: general
arg_in:  0 float 2.5
expect_printf: 2.5 2.5 2.5

[test]
name: g takes the style of e for a large exponent
kernel_name: general
arg_in:  0 float 16777216
expect_printf: 1.67772e+07 1.68e+07 1.67772E+07

[test]
name: g takes the style of e for a small exponent
kernel_name: general
arg_in:  0 float 0x1p-15
expect_printf: 3.05176e-05 3.05e-05 3.05176E-05

[test]
name: a of zero has the exponent zero
kernel_name: hexadecimal
arg_in:  0 float 0
expect_printf: 0x0.00p+0 0X0.00P+0
!*/

kernel void fixed(float x) { printf("%f %.2f %.0f %#.0f\n", x, x, x, x); }
kernel void padding(float x) { printf("[%9.3f] [%-9.3f] [%09.3f] [%+.1f]\n", x, x, x, x); }
kernel void exponent(float x) { printf("%e %.2e %.3E\n", x, x, x); }
kernel void general(float x) { printf("%g %.3g %G\n", x, x, x); }

/* For other values the digit before the point is the implementation's choice. */
kernel void hexadecimal(float x) { printf("%.2a %.2A\n", x, x); }
