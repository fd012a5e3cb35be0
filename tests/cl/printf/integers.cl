/*!
# OpenCL C 6.15.14.2: the conversions d, i, o, u, x, X and c, with flags, widths, precisions and lengths.
[config]
name: printf of integers
clc_version_min: 12

[test]
name: each conversion of a positive value
kernel_name: conversions
arg_in:  0 int 171
expect_printf: 171 171 171 253 ab AB

[test]
name: each conversion of the lowest int
kernel_name: conversions
arg_in:  0 int min
expect_printf: -2147483648 -2147483648 2147483648 20000000000 80000000 80000000

[test]
name: flags and widths pad a positive value
kernel_name: padding
arg_in:  0 int 42
expect_printf: [   42] [42   ] [00042] [+42] [ 42] [+42  ] [42]

[test]
name: zeros come after the sign
kernel_name: padding
arg_in:  0 int -42
expect_printf: [  -42] [-42  ] [-0042] [-42] [-42] [-42  ] [-42]

[test]
name: a precision is the least number of digits
kernel_name: precisions
arg_in:  0 int 42
expect_printf: [0042] [  0042] [002a] [42]

[test]
name: zero with a precision of zero prints nothing
kernel_name: precisions
arg_in:  0 int 0
expect_printf: [0000] [  0000] [0000] []

[test]
name: the alternative form adds a prefix
kernel_name: alternative
arg_in:  0 uint 171
expect_printf: 0253 0xab 0XAB 0x00ab

[test]
name: the alternative form of zero has no prefix
kernel_name: alternative
arg_in:  0 uint 0
expect_printf: 0 0 0 000000

[test]
name: hh and h convert the value before printing
kernel_name: narrow
arg_in:  0 int 0x1ff80
expect_printf: -128 128 80 -128 65408 ff80

[test]
name: l prints all 64 bits
kernel_name: wide
arg_in:  0 long -0x123456789abcdef
expect_printf: -81985529216486895 18364758544493064721 fedcba9876543211
!*/

kernel void conversions(int x) { printf("%d %i %u %o %x %X\n", x, x, (uint)x, (uint)x, (uint)x, (uint)x); }
kernel void padding(int x) { printf("[%5d] [%-5d] [%05d] [%+d] [% d] [%-+5d] [%1d]\n", x, x, x, x, x, x, x); }
kernel void precisions(int x) { printf("[%.4d] [%6.4d] [%.4x] [%.0d]\n", x, x, (uint)x, x); }
kernel void alternative(uint x) { printf("%#o %#x %#X %#06x\n", x, x, x, x); }
kernel void narrow(int x) { printf("%hhd %hhu %hhx %hd %hu %hx\n", x, x, x, x, x, x); }
kernel void wide(long x) { printf("%ld %lu %lx\n", x, (ulong)x, (ulong)x); }
