// OpenCL C 6.9.1 and 6.11: the shapes that a kernel's parameter list can take.

/*!
[config]
name: Parameter lists
require_device_features: int64

[test]
name: narrow and wide values are mixed, each with its own sign
kernel_name: mixed
arg_in:  1 char -1
arg_in:  2 long -0x100000002
arg_in:  3 uchar 0xfd
arg_in:  4 short -4
arg_in:  5 float -5
arg_in:  6 ushort 0xfffa
arg_in:  7 uint 0xfffffff9
arg_out: 0 buffer long[] -1 -0x100000002 0xfd -4 -5 0xfffa 0xfffffff9

[test]
name: unused arguments keep their positions
kernel_name: unused
arg_in:  0 buffer int[] 1
arg_in:  1 int 2
arg_in:  2 local int[4]
arg_in:  3 int 4
arg_in:  4 buffer int[] 5
arg_out: 5 buffer int[] 4

[test]
name: each work-item may change its own copy of an argument
kernel_name: change
global_size: 8
local_size: 4
arg_in:  1 int 100
arg_out: 0 buffer int[] series 100 1

[test]
name: an array parameter is a pointer
kernel_name: array
arg_in:  1 buffer int[] 1 2 3
arg_out: 0 buffer int[] 3

[test]
name: an enum is passed as an int
kernel_name: enumerated
arg_in:  1 int -70000
arg_out: 0 buffer int[] 1
!*/

kernel void mixed(global long *out, char a, long b, uchar c, short d, float e, ushort f, uint g) {
    out[0] = a;
    out[1] = b;
    out[2] = c;
    out[3] = d;
    out[4] = (long)e;
    out[5] = f;
    out[6] = g;
}

kernel void unused(global int *a, int b, local int *c, int used, constant int *e, global int *out) {
    *out = used;
}

kernel void change(global int *out, int value) {
    value += (int)get_global_id(0);
    out += get_global_id(0);
    *out = value;
}

kernel void array(global int out[1], global const int in[]) {
    in++;
    out[0] = in[1];
}

enum side { LEFT = -70000, RIGHT = 70000 };

kernel void enumerated(global int *out, enum side side) { *out = side == LEFT; }
