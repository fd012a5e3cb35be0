// OpenCL C 6.5.1 and C99 6.5.5. Compilers turn these divisions into shifts and multiplications.

/*!
[config]
name: Division and remainder by constants
global_size: 4
# Each number is divided by 2, by 7 and by 1000, and a signed one by -8 too.

[test]
name: positive dividends round down
kernel_name: by_constants
arg_in:  0 buffer int[] 0 13 999 max
arg_out: 1 buffer int4[] 0 0 0 0 6 1 0 -1 499 142 0 -124 1073741823 306783378 2147483 -268435455
arg_out: 2 buffer int4[] 0 0 0 0 1 6 13 5 1 5 999 7 1 1 647 7

[test]
name: negative dividends round up and keep their sign in the remainder
kernel_name: by_constants
arg_in:  0 buffer int[] -1 -13 -1001 min
arg_out: 1 buffer int4[] 0 0 0 0 -6 -1 0 1 -500 -143 -1 125 -1073741824 -306783378 -2147483 268435456
arg_out: 2 buffer int4[] -1 -1 -1 -1 -1 -6 -13 -5 -1 0 -1 -1 0 -2 -648 0

[test]
name: the top bit of an unsigned dividend is no sign
kernel_name: by_unsigned_constants
arg_in:  0 buffer uint[] 6 0x80000000 0xfffffffe 0xffffffff
arg_out: 1 buffer uint4[] \
    3 0 0 0 1073741824 306783378 2147483 0 2147483647 613566756 4294967 1 2147483647 613566756 4294967 1
arg_out: 2 buffer uint4[] 0 6 6 6 0 2 648 2147483648 0 2 294 2147483645 1 3 295 2147483646
!*/

/* The dividend is read twice, so that no remainder is worked out from its quotient. */
kernel void by_constants(global const int *in, global int *quotient, global int *rest) {
    size_t i = get_global_id(0);
    int n = in[i];
    vstore4((int4)(n / 2, n / 7, n / 1000, n / -8), i, quotient);
    n = in[i];
    vstore4((int4)(n % 2, n % 7, n % 1000, n % -8), i, rest);
}

kernel void by_unsigned_constants(global const uint *in, global uint *quotient, global uint *rest) {
    size_t i = get_global_id(0);
    uint n = in[i];
    vstore4((uint4)(n / 2, n / 7, n / 1000, n / 0x80000001u), i, quotient);
    n = in[i];
    vstore4((uint4)(n % 2, n % 7, n % 1000, n % 0x80000001u), i, rest);
}
