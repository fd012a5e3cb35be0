// OpenCL C 6.3.5 and 6.11: structs and unions are passed to a kernel by value.

/*!
[config]
name: Structs by value
require_device_features: int64
struct: tiny char
struct: padded char long short float4
struct: tight packed char int short
struct: table int[48]

[test]
name: a one-byte struct and a padded one
kernel_name: members
arg_in:  1 tiny -3
arg_in:  2 padded 4 0x500000006 -7 1 2 3 8
arg_in:  3 uchar 9
arg_out: 0 buffer long[] -3 4 0x500000006 -7 8 9

[test]
name: a packed struct of odd size
kernel_name: packed
arg_in:  1 tight 1 0x12345678 -2
arg_in:  2 int 3
arg_out: 0 buffer int[] 1 0x12345678 -2 3

[test]
name: a union
kernel_name: either
arg_in:  1 float 1
arg_out: 0 buffer uint[] 0x3f800000

[test]
name: an array member is indexed at run time
kernel_name: look_up
global_size: 48
local_size: 8
arg_in:  1 table series 5 2
arg_out: 0 buffer int[] series 99 -2

[test]
name: each work-item changes only its own copy
kernel_name: change
global_size: 48
local_size: 8
arg_in:  1 table series 5 2
arg_out: 0 buffer int[] series 12 2
!*/

typedef struct { char only; } tiny;
typedef struct { char a; long b; short c; float4 d; } padded;
typedef struct __attribute__((packed)) { char a; int b; short c; } tight;
typedef union { float value; uint bits; } number;
typedef struct { int entries[48]; } table;

kernel void members(global long *out, tiny first, padded second, uchar last) {
    out[0] = first.only;
    out[1] = second.a;
    out[2] = second.b;
    out[3] = second.c;
    out[4] = (long)second.d.w;
    out[5] = last;
}

kernel void packed(global int *out, tight s, int last) {
    out[0] = s.a;
    out[1] = s.b;
    out[2] = s.c;
    out[3] = last;
}

kernel void either(global uint *out, number n) { *out = n.bits; }

kernel void look_up(global int *out, table t) {
    out[get_global_id(0)] = t.entries[47 - get_global_id(0)];
}

/* Every item adds 1 to the entries up to its own, so a shared copy would give larger sums. */
kernel void change(global int *out, table t) {
    int id = (int)get_global_id(0);
    for (int k = 0; k <= id; k++)
        t.entries[k]++;
    out[id] = t.entries[0] + t.entries[id];
}
