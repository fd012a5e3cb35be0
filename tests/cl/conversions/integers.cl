// OpenCL C 6.4.1 and 6.4.2, C99 6.3.1.3: casts between integer types.
// A value that does not fit a signed type is the implementation's to define, so none is cast here.

/*!
[config]
name: Integer casts
require_device_features: int64

[test]
name: a cast to an unsigned type keeps the low bits
kernel_name: narrow
arg_in:  1 buffer long[] 0x123456789abcdef0
arg_out: 0 buffer ulong[] 0xf0 0xdef0 0x9abcdef0 0x123456789abcdef0

[test]
name: a negative value wraps into an unsigned type
kernel_name: narrow
arg_in:  1 buffer long[] -2
arg_out: 0 buffer ulong[] 0xfe 0xfffe 0xfffffffe 0xfffffffffffffffe

[test]
name: the source type decides between sign and zero extension
kernel_name: widen
arg_in:  1 buffer char[] -128
arg_in:  2 buffer uchar[] 128
arg_out: 0 buffer long[] -128 128 0xff80 0xffffff80 128

[test]
name: a value that fits survives char, short and float
kernel_name: round_trip
global_size: 256
local_size: 16
arg_in:  1 buffer int[] series -128 1
arg_out: 0 buffer int[] series -128 1
!*/

kernel void narrow(global ulong *out, global const long *in) {
    out[0] = (uchar)*in;
    out[1] = (ushort)*in;
    out[2] = (uint)*in;
    out[3] = (ulong)*in;
}

kernel void widen(global long *out, global const char *s, global const uchar *u) {
    out[0] = *s;
    out[1] = *u;
    out[2] = (ushort)*s;
    out[3] = (uint)*s;
    out[4] = (short)*u;
}

kernel void round_trip(global int *out, global const int *in) {
    out[get_global_id(0)] = (int)(float)(short)(char)in[get_global_id(0)];
}
