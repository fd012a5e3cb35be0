/*!
# OpenCL C 6.13: an alignment above that of any member moves and pads a struct in memory that the host shares.
[config]
name: Structs with alignments of their own
struct: wide aligned(32) char int
struct: spread char short aligned(16) wide
struct: tight packed char int aligned(2) char

[test]
name: the host and the kernel agree on every place
global_size: 2
arg_in:  in    buffer spread[] 1 2 3 4  5 6 7 8
arg_out: out   buffer tight[] 4 6 1  12 14 5
arg_out: sizes buffer int[] 32 64 8
!*/

typedef struct __attribute__((aligned(32))) { char a; int b; } wide;
typedef struct { char a; short b __attribute__((aligned(16))); wide c; } spread;
typedef struct __attribute__((packed)) { char a; int b __attribute__((aligned(2))); char c; } tight;

kernel void repack(global spread *in, global tight *out, global int *sizes) {
    size_t i = get_global_id(0);
    out[i].a = in[i].a + in[i].c.a;
    out[i].b = in[i].b + in[i].c.b;
    out[i].c = in[i].a;
    if (i == 0)
        vstore3((int3)(sizeof(wide), sizeof(spread), sizeof(tight)), 0, sizes);
}
