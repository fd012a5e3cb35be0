// OpenCL C 6.5.1 and 6.15.3: the integer operations that small programs lean on, at their edges.

/*!
[config]
name: Everyday integer operations
clc_version_min: 12
global_size: 4

[test]
name: a remainder has the sign of the dividend
kernel_name: signed_rest
arg_in:  1 buffer int2[] 17 5   -17 5   17 -5   -17 -5
arg_out: 0 buffer int[] 2 -2 2 -2

[test]
name: remainders near the top of uint
kernel_name: unsigned_rest
arg_in:  1 buffer uint2[] max 10   max 0xfffffffe   0xfffffffe max   0x80000000 3
arg_out: 0 buffer uint[] 5 1 0xfffffffe 2

[test]
name: rotate wraps its count and popcount counts every bit
kernel_name: bits
arg_in:  2 buffer uint2[] 0x80000001 1   0x12345678 36   max 7   0x00ff0000 0
arg_out: 0 buffer uint[] 3 0x23456781 max 0x00ff0000
arg_out: 1 buffer uint[] 2 13 32 8

[test]
name: unsigned halving, saturation and high products do not overflow
types: uint
kernel_name: wide
arg_in:  0 buffer uint2[] max max   max 2   3 4   0x80000000 0x80000001
arg_out: 1 buffer uint[] max 0x80000000 3 0x80000000
arg_out: 2 buffer uint[] max 0x80000001 4 0x80000001
arg_out: 3 buffer uint[] max max 7 max
arg_out: 4 buffer uint[] 0 0xfffffffd 0 0
arg_out: 5 buffer uint[] 0xfffffffe 1 0 0x40000000

[test]
name: signed halving, saturation and high products do not overflow
types: int
kernel_name: wide
arg_in:  0 buffer int2[] max max   min 1   -3 -4   max min
arg_out: 1 buffer int[] max -0x40000000 -4 -1
arg_out: 2 buffer int[] max -0x3fffffff -3 0
arg_out: 3 buffer int[] max -0x7fffffff -7 -1
arg_out: 4 buffer int[] 0 min 1 max
arg_out: 5 buffer int[] 0x3fffffff -1 0 -0x40000000
!*/

#ifdef gentype
kernel void wide(global const gentype *pairs, global gentype *mean_down, global gentype *mean_up,
                 global gentype *sum, global gentype *difference, global gentype *high_product) {
    size_t i = get_global_id(0);
    gentype a = pairs[2 * i], b = pairs[2 * i + 1];
    mean_down[i] = hadd(a, b);
    mean_up[i] = rhadd(a, b);
    sum[i] = add_sat(a, b);
    difference[i] = sub_sat(a, b);
    high_product[i] = mul_hi(a, b);
}
#else
kernel void signed_rest(global int *out, global const int2 *in) {
    size_t i = get_global_id(0);
    out[i] = in[i].x % in[i].y;
}

kernel void unsigned_rest(global uint *out, global const uint2 *in) {
    size_t i = get_global_id(0);
    out[i] = in[i].x % in[i].y;
}

kernel void bits(global uint *rotated, global uint *ones, global const uint2 *in) {
    size_t i = get_global_id(0);
    rotated[i] = rotate(in[i].x, in[i].y);
    ones[i] = popcount(in[i].x);
}
#endif
