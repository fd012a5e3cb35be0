// OpenCL C 6.13.1 and 6.13.3: packed members have no padding, and are still read and written whole.

/*!
[config]
name: Packed structs
require_device_features: int64
struct: tight packed char int short long
struct: loose char int
struct: wrapper packed char loose
global_size: 2

[test]
name: misaligned members in an array of odd stride
kernel_name: bump
arg_in:  0 buffer tight[] 1 0x00ffffff -2 0xffffffff   5 -1 0x00ff -9
arg_out: 0 buffer tight[] 2 0x01000000 -1 0x100000000   6 0 0x0100 -8

[test]
name: packing does not reach into a member struct
kernel_name: inner
arg_in:  0 buffer wrapper[] 1 2 30   4 5 60
arg_out: 0 buffer wrapper[] 1 2 33   4 5 69

[test]
name: sizes of packed structs and of a packed member
kernel_name: sizes
global_size: 1
arg_out: 0 buffer uint[] 15 9 8
!*/

typedef struct __attribute__((packed)) { char a; int b; short c; long d; } tight;
typedef struct { char a; int b; } loose;
typedef struct { char tag; loose inside; } __attribute__((packed)) wrapper;
typedef struct { char a; int b __attribute__((packed)); short c; } one_member;

kernel void bump(global tight *all) {
    global tight *s = all + get_global_id(0);
    s->a++;
    s->b++;
    s->c++;
    s->d++;
}

kernel void inner(global wrapper *all) {
    global wrapper *s = all + get_global_id(0);
    s->inside.b += s->tag + s->inside.a;
}

kernel void sizes(global uint *out) {
    out[0] = sizeof(tight);
    out[1] = sizeof(wrapper);
    out[2] = sizeof(one_member);
}
