// OpenCL C 6.5.10: a scalar is promoted first, and only the low bits of the count are used.

/*!
[config]
name: Shifts of scalars
require_device_features: int64
# The results are value << count and value >> count, as a uchar, a uint and a ulong; then >> as an int and a long.

[test]
name: zeros come in, but ones above a negative value
arg_in:  3 buffer ulong[] 0x80000000f00000c3
arg_in:  4 buffer int[] 4
arg_out: 0 buffer ulong[] 0xc30 0xc30 0xf00000c30
arg_out: 1 buffer ulong[] 0xc 0xf00000c 0x80000000f00000c
arg_out: 2 buffer long[] -16777204 -576460752051765236

[test]
name: a byte shifts as an int, so a count of 9 is 9
arg_in:  3 buffer ulong[] 0x80000000f00000c3
arg_in:  4 buffer int[] 9
arg_out: 0 buffer ulong[] 0x18600 0x18600 0x1e000018600
arg_out: 1 buffer ulong[] 0x0 0x780000 0x40000000780000
arg_out: 2 buffer long[] -524288 -18014398501617664

[test]
name: a count of 33 is 1 except for 64 bits
arg_in:  3 buffer ulong[] 0x80000000f00000c3
arg_in:  4 buffer int[] 33
arg_out: 0 buffer ulong[] 0x186 0xe0000186 0xe000018600000000
arg_out: 1 buffer ulong[] 0x61 0x78000061 0x40000000
arg_out: 2 buffer long[] -134217631 -1073741824

[test]
name: a count of 64 is 0
arg_in:  3 buffer ulong[] 0x80000000f00000c3
arg_in:  4 buffer int[] 64
arg_out: 0 buffer ulong[] 0xc3 0xf00000c3 0x80000000f00000c3
arg_out: 1 buffer ulong[] 0xc3 0xf00000c3 0x80000000f00000c3
arg_out: 2 buffer long[] -268435261 -9223372032828243773

[test]
name: a negative count is taken as unsigned
arg_in:  3 buffer ulong[] 0x80000000f00000c3
arg_in:  4 buffer int[] -1
arg_out: 0 buffer ulong[] 0x80000000 0x80000000 0x8000000000000000
arg_out: 1 buffer ulong[] 0x0 0x1 0x1
arg_out: 2 buffer long[] -1 -1
!*/

kernel void shift(global ulong *left, global ulong *right, global long *signed_right, global const ulong *value,
                  global const int *count) {
    uchar byte = (uchar)*value;
    uint word = (uint)*value;
    left[0] = (uint)(byte << *count);
    left[1] = word << *count;
    left[2] = *value << *count;
    right[0] = byte >> *count;
    right[1] = word >> *count;
    right[2] = *value >> *count;
    signed_right[0] = as_int(word) >> *count;
    signed_right[1] = as_long(*value) >> *count;
}
