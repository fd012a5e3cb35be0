// A whole program: two 16-bit numbers in each uint, added with masks and shifts (OpenCL C 6.5.6 and 6.5.10).

/*!
[config]
name: Packed halfword arithmetic
clc_version_min: 11
kernel_name: add_halves
global_size: 2

[test]
name: no carry passes from the low half to the high one
arg_in:  0 buffer uint[] 0x0001ffff 0x12348000
arg_in:  1 buffer uint[] 0x00010001 0x11118000
arg_out: 2 buffer uint[] 0x00020000 0x23450000
arg_out: 3 buffer uint[] 0x0002ffff 0x2345ffff
arg_out: 4 buffer uint[] 0x00020000 0x23458000

[test]
name: the high half overflows on its own
arg_in:  0 buffer uint[] 0xffff0001 0x7fff0005
arg_in:  1 buffer uint[] 0x00020002 0x00010006
arg_out: 2 buffer uint[] 0x00010003 0x8000000b
arg_out: 3 buffer uint[] 0xffff0003 0x8000000b
arg_out: 4 buffer uint[] 0x00010003 0x7fff000b

[test]
name: both halves reach opposite signed limits
arg_in:  0 buffer uint[] 0x7ff08001 0x8000ffff
arg_in:  1 buffer uint[] 0x0100fff0 0xffff7fff
arg_out: 2 buffer uint[] 0x80f07ff1 0x7fff7ffe
arg_out: 3 buffer uint[] 0x80f0ffff 0xffffffff
arg_out: 4 buffer uint[] 0x7fff8000 0x80007ffe

[test]
name: it agrees with ushort2 and short2 on random words
kernel_name: compare
global_size: 4096
local_size: 64
arg_in:  1 buffer uint[] random seed 1
arg_in:  2 buffer uint[] random seed 2
arg_out: 0 buffer uint[] repeat 7
!*/

uint wrapping(uint a, uint b) {
    return ((a & 0x7fff7fff) + (b & 0x7fff7fff)) ^ ((a ^ b) & 0x80008000);
}

uint unsigned_saturating(uint a, uint b) {
    return min((a >> 16) + (b >> 16), 0xffffu) << 16 | min((a & 0xffff) + (b & 0xffff), 0xffffu);
}

uint signed_saturating(uint a, uint b) {
    int high = clamp((as_int(a) >> 16) + (as_int(b) >> 16), -32768, 32767);
    int low = clamp((as_int(a << 16) >> 16) + (as_int(b << 16) >> 16), -32768, 32767);
    return (uint)high << 16 | (low & 0xffff);
}

kernel void add_halves(global const uint *a, global const uint *b, global uint *wrapped,
                       global uint *unsigned_sum, global uint *signed_sum) {
    size_t i = get_global_id(0);
    wrapped[i] = wrapping(a[i], b[i]);
    unsigned_sum[i] = unsigned_saturating(a[i], b[i]);
    signed_sum[i] = signed_saturating(a[i], b[i]);
}

ushort2 split(uint word) { return (ushort2)((ushort)word, (ushort)(word >> 16)); }
uint join(ushort2 halves) { return (uint)halves.y << 16 | halves.x; }

/* Sets one bit for each of the three sums that agrees. */
kernel void compare(global uint *agreed, global const uint *a, global const uint *b) {
    size_t i = get_global_id(0);
    ushort2 x = split(a[i]), y = split(b[i]);
    agreed[i] = (wrapping(a[i], b[i]) == join(x + y))
              | (unsigned_saturating(a[i], b[i]) == join(add_sat(x, y))) << 1
              | (signed_saturating(a[i], b[i]) == join(as_ushort2(add_sat(as_short2(x), as_short2(y))))) << 2;
}
