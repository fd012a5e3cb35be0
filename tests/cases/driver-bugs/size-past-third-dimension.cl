/*!
# Past the last dimension, sizes and group counts are 1. From index 3 up, PoCL 3.1 and Oclgrind 21.10 give 0.
[config]
kernel_name: sizes

[test]
name: index 3
arg_in:  1 uint 3
arg_out: 0 buffer uint[3] 1 1 1
!*/

kernel void sizes(global uint *out, uint d) {
    out[0] = get_global_size(d);
    out[1] = get_local_size(d);
    out[2] = get_num_groups(d);
}
