/*!
[config]
kernel_name: copy
global_size: 2

[test]
name: pass: from one to another, which is passed again
arg_in:  1 buffer int[2] 1 2 sub_buffer 0
arg_in:  2 int 0
arg_out: 0 buffer int[2] 1 2 sub_buffer 3 as part

[launch]
arg_in:  1 shared part
arg_in:  2 int 0
arg_out: 0 buffer int[2] 1 2

[test]
name: fail: a write before the start
arg_in:  0 buffer int[2] 0 0 sub_buffer 1
arg_in:  1 buffer int[2] 1 2
arg_in:  2 int -1
arg_out: 0 buffer int[2] 2 0

[test]
name: fail: a write past the end of an input
arg_in:  0 buffer int[2] 0 0 sub_buffer 1
arg_in:  1 buffer int[2] 1 2
arg_in:  2 int 2
arg_out: 1 buffer int[2] 1 2

[test]
name: skip: an origin beyond any parent
arg_in:  1 buffer int[2] 1 2
arg_in:  2 int 0
arg_out: 0 buffer int[2] 1 2 sub_buffer 0xffffffff
!*/

kernel void copy(global int *out, global int *in, int shift) {
    int i = get_global_id(0);
    out[i + shift] = in[i];
}
