// OpenCL C 6.4.4: a union may be read through another member than the one last written.

/*!
[config]
name: Unions

[test]
name: a float is read as its bits
kernel_name: float_bits
arg_in:  1 buffer float[] -1.5
arg_out: 0 buffer uint[] 0xbfc00000

[test]
name: an array overlays the lanes of a vector
kernel_name: lanes
global_size: 4
arg_in:  1 buffer int4[] 10 20 30 40
arg_out: 0 buffer int4[] 11 20 30 40   10 21 30 40   10 20 31 40   10 20 30 41

[test]
name: bytes overlay a word in the order of the device
kernel_name: bytes
global_size: 4
arg_in:  1 buffer uint[] 0x44332211
arg_out: 0 buffer uchar[] 0x11 0x22 0x33 0x44

[test]
name: the size is that of the largest member, rounded up to the alignment
kernel_name: sizes
arg_out: 0 buffer uint[] 8 16
!*/

kernel void float_bits(global uint *out, global const float *in) {
    union { float value; uint bits; } u = {*in};
    *out = u.bits;
}

kernel void lanes(global int4 *out, global const int4 *in) {
    union { int4 vector; int lane[4]; } u;
    u.vector = *in;
    u.lane[get_global_id(0)]++;
    out[get_global_id(0)] = u.vector;
}

kernel void bytes(global uchar *low_first, global const uint *in) {
    union { uchar byte[4]; uint word; } u = {.word = *in};
    size_t i = get_global_id(0);
#ifdef __ENDIAN_LITTLE__
    low_first[i] = u.byte[i];
#else
    low_first[i] = u.byte[3 - i];
#endif
}

kernel void sizes(global uint *out) {
    out[0] = sizeof(union { char text[5]; int number; });
    out[1] = sizeof(union { short small; float4 vector; });
}
