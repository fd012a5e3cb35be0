// OpenCL C 6.4.2 and 6.4.3: a cast from float drops the fraction.

/*!
[config]
name: Casts from float to an integer
global_size: 4
types: char ushort int uint long ulong

[test]
name: the fraction is dropped
arg_in:  1 buffer float[] 0.99 2.5 126.75 -0.99
arg_out: 0 buffer gentype[] 0 2 126 0

[test]
name: negative values move towards zero
types: char int long
arg_in:  1 buffer float[] -1.5 -2.5 -127.99 -128
arg_out: 0 buffer gentype[] -1 -2 -127 -128

[test]
name: values beyond the range of int
types: uint ulong
arg_in:  1 buffer float[] 0x1p31 0x1.fffffep31 3e9 0x1.fffffep30
arg_out: 0 buffer gentype[] 0x80000000 0xffffff00 3000000000 0x7fffff80

[test]
name: values beyond the range of long
types: ulong
arg_in:  1 buffer float[] 0x1p63 0x1.fffffep63 0x1p32 0x1.8p62
arg_out: 0 buffer gentype[] 0x8000000000000000 0xffffff0000000000 0x100000000 0x6000000000000000
!*/

kernel void cast(global gentype *out, global const float *in) {
    out[get_global_id(0)] = (gentype)in[get_global_id(0)];
}
