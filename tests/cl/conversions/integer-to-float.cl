// OpenCL C 6.4.1 and 6.4.3: a conversion to float rounds to the nearest value, and a tie to the even one.

/*!
[config]
name: Conversions from an integer to float
require_fp: float round_to_nearest
global_size: 4
types: int uint long ulong

[test]
name: ties go to the even neighbour
arg_in:  1 buffer gentype[] 16777215 16777217 16777219 33554435
arg_out: 0 buffer float[] 16777215 16777216 16777220 33554436

[test]
name: negative ties do too
types: int long
arg_in:  1 buffer gentype[] -1 -16777217 -16777219 -2147483647
arg_out: 0 buffer float[] -1 -16777216 -16777220 -2147483648

[test]
name: the top bit of a uint is no sign
types: uint
arg_in:  1 buffer gentype[] 0x80000000 0x80000080 0x80000081 max
arg_out: 0 buffer float[] 0x1p31 0x1p31 0x1.000002p31 0x1p32

[test]
name: the lowest bit breaks a tie, so there is no rounding through double
types: ulong
arg_in:  1 buffer gentype[] 0x8000008000000000 0x8000008000000001 0x1000001000000001 max
arg_out: 0 buffer float[] 0x1p63 0x1.000002p63 0x1.000002p60 0x1p64
!*/

kernel void assign(global float *out, global const gentype *in) {
    out[get_global_id(0)] = in[get_global_id(0)];
}
