/*!
# OpenCL C 6.15.3: the functions of cl_khr_extended_bit_ops. Each work-item has one field, and 34 values that it takes
# as a scalar and as a vector of each width. The fields include the empty one at either end, and the whole value.
[config]
name: Bit fields and bit reversal
clc_version_min: 12
require_device_extensions: cl_khr_extended_bit_ops
require_device_features: int64

[test]
name: the extension's macro is defined
kernel_name: macros
arg_out: 0 buffer int[1] repeat 1

[test]
name: char
kernel_name: of_char
global_size: 12
arg_in:  start    buffer uint[]  0  8  5  0  0  7  1  0  4  3  3  2
arg_in:  size     buffer uint[]  0  0  0  8  1  1  7  7  4  2  4  5
arg_in:  base     buffer char[408] random
arg_in:  insert   buffer char[408] random
arg_in:  sparse   buffer char[408] = ((ulong)1 << i % bits | (ulong)1 << i / 5 % bits) ^ -(long)(i / 3 % 2)
arg_out: inserted buffer char[408] = base ^ (base ^ (ulong)insert << start[i / 34]) & \
    (size[i / 34] ? ~(ulong)0 >> (64 - size[i / 34]) : 0) << start[i / 34]
arg_out: extended buffer char[408] = \
    size[i / 34] ? (long)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: padded   buffer uchar[408] = \
    size[i / 34] ? (ulong)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: reversed buffer char[408] = \
    ((ulong)1 << (bits - 1 - i % bits) | (ulong)1 << (bits - 1 - i / 5 % bits)) ^ -(long)(i / 3 % 2)

[test]
name: uchar
kernel_name: of_uchar
global_size: 12
arg_in:  start    buffer uint[]  0  8  5  0  0  7  1  0  4  3  3  2
arg_in:  size     buffer uint[]  0  0  0  8  1  1  7  7  4  2  4  5
arg_in:  base     buffer uchar[408] random
arg_in:  insert   buffer uchar[408] random
arg_in:  sparse   buffer uchar[408] = ((ulong)1 << i % bits | (ulong)1 << i / 5 % bits) ^ -(long)(i / 3 % 2)
arg_out: inserted buffer uchar[408] = base ^ (base ^ (ulong)insert << start[i / 34]) & \
    (size[i / 34] ? ~(ulong)0 >> (64 - size[i / 34]) : 0) << start[i / 34]
arg_out: extended buffer char[408] = \
    size[i / 34] ? (long)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: padded   buffer uchar[408] = \
    size[i / 34] ? (ulong)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: reversed buffer uchar[408] = \
    ((ulong)1 << (bits - 1 - i % bits) | (ulong)1 << (bits - 1 - i / 5 % bits)) ^ -(long)(i / 3 % 2)

[test]
name: short
kernel_name: of_short
global_size: 12
arg_in:  start    buffer uint[]  0 16  5  0  0 15  1  0  8  7  3  2
arg_in:  size     buffer uint[]  0  0  0 16  1  1 15 15  8  2  4 13
arg_in:  base     buffer short[408] random
arg_in:  insert   buffer short[408] random
arg_in:  sparse   buffer short[408] = ((ulong)1 << i % bits | (ulong)1 << i / 5 % bits) ^ -(long)(i / 3 % 2)
arg_out: inserted buffer short[408] = base ^ (base ^ (ulong)insert << start[i / 34]) & \
    (size[i / 34] ? ~(ulong)0 >> (64 - size[i / 34]) : 0) << start[i / 34]
arg_out: extended buffer short[408] = \
    size[i / 34] ? (long)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: padded   buffer ushort[408] = \
    size[i / 34] ? (ulong)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: reversed buffer short[408] = \
    ((ulong)1 << (bits - 1 - i % bits) | (ulong)1 << (bits - 1 - i / 5 % bits)) ^ -(long)(i / 3 % 2)

[test]
name: ushort
kernel_name: of_ushort
global_size: 12
arg_in:  start    buffer uint[]  0 16  5  0  0 15  1  0  8  7  3  2
arg_in:  size     buffer uint[]  0  0  0 16  1  1 15 15  8  2  4 13
arg_in:  base     buffer ushort[408] random
arg_in:  insert   buffer ushort[408] random
arg_in:  sparse   buffer ushort[408] = ((ulong)1 << i % bits | (ulong)1 << i / 5 % bits) ^ -(long)(i / 3 % 2)
arg_out: inserted buffer ushort[408] = base ^ (base ^ (ulong)insert << start[i / 34]) & \
    (size[i / 34] ? ~(ulong)0 >> (64 - size[i / 34]) : 0) << start[i / 34]
arg_out: extended buffer short[408] = \
    size[i / 34] ? (long)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: padded   buffer ushort[408] = \
    size[i / 34] ? (ulong)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: reversed buffer ushort[408] = \
    ((ulong)1 << (bits - 1 - i % bits) | (ulong)1 << (bits - 1 - i / 5 % bits)) ^ -(long)(i / 3 % 2)

[test]
name: int
kernel_name: of_int
global_size: 12
arg_in:  start    buffer uint[]  0 32  5  0  0 31  1  0 16 15  3  2
arg_in:  size     buffer uint[]  0  0  0 32  1  1 31 31 16  2  4 29
arg_in:  base     buffer int[408] random
arg_in:  insert   buffer int[408] random
arg_in:  sparse   buffer int[408] = ((ulong)1 << i % bits | (ulong)1 << i / 5 % bits) ^ -(long)(i / 3 % 2)
arg_out: inserted buffer int[408] = base ^ (base ^ (ulong)insert << start[i / 34]) & \
    (size[i / 34] ? ~(ulong)0 >> (64 - size[i / 34]) : 0) << start[i / 34]
arg_out: extended buffer int[408] = \
    size[i / 34] ? (long)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: padded   buffer uint[408] = \
    size[i / 34] ? (ulong)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: reversed buffer int[408] = \
    ((ulong)1 << (bits - 1 - i % bits) | (ulong)1 << (bits - 1 - i / 5 % bits)) ^ -(long)(i / 3 % 2)

[test]
name: uint
kernel_name: of_uint
global_size: 12
arg_in:  start    buffer uint[]  0 32  5  0  0 31  1  0 16 15  3  2
arg_in:  size     buffer uint[]  0  0  0 32  1  1 31 31 16  2  4 29
arg_in:  base     buffer uint[408] random
arg_in:  insert   buffer uint[408] random
arg_in:  sparse   buffer uint[408] = ((ulong)1 << i % bits | (ulong)1 << i / 5 % bits) ^ -(long)(i / 3 % 2)
arg_out: inserted buffer uint[408] = base ^ (base ^ (ulong)insert << start[i / 34]) & \
    (size[i / 34] ? ~(ulong)0 >> (64 - size[i / 34]) : 0) << start[i / 34]
arg_out: extended buffer int[408] = \
    size[i / 34] ? (long)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: padded   buffer uint[408] = \
    size[i / 34] ? (ulong)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: reversed buffer uint[408] = \
    ((ulong)1 << (bits - 1 - i % bits) | (ulong)1 << (bits - 1 - i / 5 % bits)) ^ -(long)(i / 3 % 2)

[test]
name: long
kernel_name: of_long
global_size: 12
arg_in:  start    buffer uint[]  0 64  5  0  0 63  1  0 32 31  3  2
arg_in:  size     buffer uint[]  0  0  0 64  1  1 63 63 32  2  4 61
arg_in:  base     buffer long[408] random
arg_in:  insert   buffer long[408] random
arg_in:  sparse   buffer long[408] = ((ulong)1 << i % bits | (ulong)1 << i / 5 % bits) ^ -(long)(i / 3 % 2)
arg_out: inserted buffer long[408] = base ^ (base ^ (ulong)insert << start[i / 34]) & \
    (size[i / 34] ? ~(ulong)0 >> (64 - size[i / 34]) : 0) << start[i / 34]
arg_out: extended buffer long[408] = \
    size[i / 34] ? (long)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: padded   buffer ulong[408] = \
    size[i / 34] ? (ulong)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: reversed buffer long[408] = \
    ((ulong)1 << (bits - 1 - i % bits) | (ulong)1 << (bits - 1 - i / 5 % bits)) ^ -(long)(i / 3 % 2)

[test]
name: ulong
kernel_name: of_ulong
global_size: 12
arg_in:  start    buffer uint[]  0 64  5  0  0 63  1  0 32 31  3  2
arg_in:  size     buffer uint[]  0  0  0 64  1  1 63 63 32  2  4 61
arg_in:  base     buffer ulong[408] random
arg_in:  insert   buffer ulong[408] random
arg_in:  sparse   buffer ulong[408] = ((ulong)1 << i % bits | (ulong)1 << i / 5 % bits) ^ -(long)(i / 3 % 2)
arg_out: inserted buffer ulong[408] = base ^ (base ^ (ulong)insert << start[i / 34]) & \
    (size[i / 34] ? ~(ulong)0 >> (64 - size[i / 34]) : 0) << start[i / 34]
arg_out: extended buffer long[408] = \
    size[i / 34] ? (long)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: padded   buffer ulong[408] = \
    size[i / 34] ? (ulong)base << (64 - start[i / 34] - size[i / 34]) >> (64 - size[i / 34]) : 0
arg_out: reversed buffer ulong[408] = \
    ((ulong)1 << (bits - 1 - i % bits) | (ulong)1 << (bits - 1 - i / 5 % bits)) ^ -(long)(i / 3 % 2)
!*/

kernel void macros(global int *out) {
#ifdef cl_khr_extended_bit_ops
    out[0] = 1;
#endif
}

#define vload1(offset, pointer) (pointer)[offset]
#define vstore1(value, offset, pointer) (pointer)[offset] = value

#define AT_WIDTH(n)                                                                                                    \
    vstore##n(bitfield_insert(vload##n(0, base + at), vload##n(0, insert + at), start[i], size[i]), 0, inserted + at); \
    vstore##n(bitfield_extract_signed(vload##n(0, base + at), start[i], size[i]), 0, extended + at);                   \
    vstore##n(bitfield_extract_unsigned(vload##n(0, base + at), start[i], size[i]), 0, padded + at);                   \
    vstore##n(bit_reverse(vload##n(0, sparse + at)), 0, reversed + at);                                                \
    at += n;

#define AT_EACH_WIDTH                         \
    size_t i = get_global_id(0), at = 34 * i; \
    AT_WIDTH(1) AT_WIDTH(2) AT_WIDTH(3) AT_WIDTH(4) AT_WIDTH(8) AT_WIDTH(16)

kernel void of_char(global char *inserted, global char *extended, global uchar *padded, global char *reversed,
                    global char *base, global char *insert, global char *sparse, global uint *start, global uint *size) {
    AT_EACH_WIDTH
}

kernel void of_uchar(global uchar *inserted, global char *extended, global uchar *padded, global uchar *reversed,
                     global uchar *base, global uchar *insert, global uchar *sparse, global uint *start, global uint *size) {
    AT_EACH_WIDTH
}

kernel void of_short(global short *inserted, global short *extended, global ushort *padded, global short *reversed,
                     global short *base, global short *insert, global short *sparse, global uint *start, global uint *size) {
    AT_EACH_WIDTH
}

kernel void of_ushort(global ushort *inserted, global short *extended, global ushort *padded, global ushort *reversed,
                      global ushort *base, global ushort *insert, global ushort *sparse, global uint *start, global uint *size) {
    AT_EACH_WIDTH
}

kernel void of_int(global int *inserted, global int *extended, global uint *padded, global int *reversed,
                   global int *base, global int *insert, global int *sparse, global uint *start, global uint *size) {
    AT_EACH_WIDTH
}

kernel void of_uint(global uint *inserted, global int *extended, global uint *padded, global uint *reversed,
                    global uint *base, global uint *insert, global uint *sparse, global uint *start, global uint *size) {
    AT_EACH_WIDTH
}

kernel void of_long(global long *inserted, global long *extended, global ulong *padded, global long *reversed,
                    global long *base, global long *insert, global long *sparse, global uint *start, global uint *size) {
    AT_EACH_WIDTH
}

kernel void of_ulong(global ulong *inserted, global long *extended, global ulong *padded, global ulong *reversed,
                     global ulong *base, global ulong *insert, global ulong *sparse, global uint *start, global uint *size) {
    AT_EACH_WIDTH
}
