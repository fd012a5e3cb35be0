// OpenCL C 6.3.5 and 6.5.11: each member is aligned to its own size, so the host can match the layout.

/*!
[config]
name: The layout of structs
clc_version_min: 11
require_device_features: int64
struct: mixed char long short int uchar
struct: with_vectors char float3 uchar2
struct: point short char
struct: shape char point[2] int
global_size: 2

[test]
name: members of mixed widths are padded
kernel_name: bump_mixed
arg_in:  0 buffer mixed[] 1 0x100000000 -300 70000 200   -2 -5 6 -7 8
arg_out: 0 buffer mixed[] 2 0x100000002 -297 70004 205   -1 -3 9 -3 13

[test]
name: a 3-vector member is aligned and sized like a 4-vector
kernel_name: bump_vectors
arg_in:  0 buffer with_vectors[] 1  1 2 3  4 5    2  10 20 30  6 7
arg_out: 0 buffer with_vectors[] 2  3 2 1  5 4    3  30 20 10  7 6

[test]
name: an inner struct keeps its trailing padding
kernel_name: bump_nested
arg_in:  0 buffer shape[] 0  10 1  20 2  0    1  30 3  40 4  0
arg_out: 0 buffer shape[] 0  10 1  20 2  11   1  30 3  40 4  44

[test]
name: sizeof counts the padding
kernel_name: sizes
global_size: 1
arg_out: 0 buffer uint[] 32 48 4 16 3
!*/

typedef struct { char a; long b; short c; int d; uchar e; } mixed;
typedef struct { char tag; float3 place; uchar2 flags; } with_vectors;
typedef struct { short x; char y; } point;
typedef struct { char chosen; point corners[2]; int sum; } shape;

kernel void bump_mixed(global mixed *all) {
    global mixed *s = all + get_global_id(0);
    s->a += 1;
    s->b += 2;
    s->c += 3;
    s->d += 4;
    s->e += 5;
}

kernel void bump_vectors(global with_vectors *all) {
    global with_vectors *s = all + get_global_id(0);
    s->tag++;
    s->place = s->place.zyx;
    s->flags = s->flags.yx;
}

kernel void bump_nested(global shape *all) {
    global shape *s = all + get_global_id(0);
    s->sum = s->corners[s->chosen].x + s->corners[s->chosen].y;
}

kernel void sizes(global uint *out) {
    out[0] = sizeof(mixed);
    out[1] = sizeof(with_vectors);
    out[2] = sizeof(point);
    out[3] = sizeof(shape);
    out[4] = sizeof(struct { char bytes[3]; });
}
