// OpenCL C 6.3.1 and C99 6.4.4.1: the value and the type of an integer constant.

/*!
[config]
name: Integer literals
require_device_features: int64

[test]
name: decimal, octal and hexadecimal
kernel_name: bases
arg_out: 0 buffer ulong[] 0 1234 511 0xabcdef 0xabcdef 0x7fffffffffffffff 0xffffffffffffffff

[test]
name: a literal takes the first type that holds it
kernel_name: by_value
arg_out: 0 buffer int2[] 4 1   8 1   4 1   4 0   8 1   8 0

[test]
name: suffixes choose the type in either case and order
kernel_name: by_suffix
arg_out: 0 buffer int2[] 4 0   4 0   8 1   8 0   8 0   8 0
!*/

/* The size of a literal's type, and whether it is signed. */
#define TYPE_OF(literal) (int2)((int)sizeof(literal), 0 * (literal) - 1 < 0)

kernel void bases(global ulong *out) {
    *out++ = 0;
    *out++ = 1234;
    *out++ = 0777;
    *out++ = 0xabcdef;
    *out++ = 0XABCDEF;
    *out++ = 9223372036854775807;
    *out++ = 18446744073709551615ul;
}

kernel void by_value(global int2 *out) {
    *out++ = TYPE_OF(2147483647);
    *out++ = TYPE_OF(2147483648);
    *out++ = TYPE_OF(0x7fffffff);
    *out++ = TYPE_OF(0x80000000);
    *out++ = TYPE_OF(0x100000000);
    *out++ = TYPE_OF(0x8000000000000000);
}

kernel void by_suffix(global int2 *out) {
    *out++ = TYPE_OF(1u);
    *out++ = TYPE_OF(1U);
    *out++ = TYPE_OF(1L);
    *out++ = TYPE_OF(1ul);
    *out++ = TYPE_OF(1LU);
    *out++ = TYPE_OF(4294967296u);
}
