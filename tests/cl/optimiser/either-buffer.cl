/*!
# OpenCL C 6.7.1: two branches do the same to different buffers, so an optimiser merges them and is left with a
# pointer that differs between work-items.
[config]
name: One access that reaches either of two buffers
clc_version_min: 11

[test]
name: loads in groups of one
kernel_name: join
global_size: 4
arg_in:  1 buffer float[] 1.5 2.5 3.5
arg_in:  2 buffer float[] 5.5 6.5 7.5
arg_in:  3 int 2
arg_in:  4 int 1
arg_out: 0 buffer float[] 1.5 3.5 6.5 7.5

[test]
name: loads in one group
kernel_name: join
global_size: 4
local_size: 4
arg_in:  1 buffer float[] 1.5 2.5 3.5
arg_in:  2 buffer float[] 5.5 6.5 7.5
arg_in:  3 int 2
arg_in:  4 int 1
arg_out: 0 buffer float[] 1.5 3.5 6.5 7.5

[test]
name: stores in one group
kernel_name: split
global_size: 8
local_size: 8
arg_in:  0 buffer int[] repeat 0
arg_in:  1 buffer int[] repeat 0
arg_in:  2 buffer int[] 3 8 6 1 7 2 4 9
arg_out: 0 buffer int[] 3 0 0 1 7 0 0 9
arg_out: 1 buffer int[] 0 8 6 0 0 2 4 0
!*/

kernel void join(global float *out, global float *head, global float *tail, int split, int skip) {
    int i = get_global_id(0);
    float value;
    if (i < split) value = head[i * split];
    else value = tail[skip + i - split];
    out[i] = value;
}

kernel void split(global int *odd, global int *even, global int *in) {
    size_t i = get_global_id(0);
    if (in[i] & 1) odd[i] = in[i];
    else even[i] = in[i];
}
