/*!
# OpenCL C 6.15.8: the usual algorithms in which every step ends at a barrier.
[config]
name: Reductions, scans and sorts
clc_version_min: 11

[test]
name: a tree reduction halves the active work-items
kernel_name: reduce
global_size: 192
local_size: 64
arg_in:  1 buffer int[] series 1 1
arg_in:  2 local int[64]
arg_out: 0 buffer int[] 2080 6176 10272

[test]
name: a second launch reduces the sums of the first
kernel_name: reduce
global_size: 4096
local_size: 64
arg_in:  1 buffer int[] series 0 1
arg_in:  2 local int[64]
arg_out: 0 buffer int[64] series 2016 4096 as sums

[launch]
global_size: 64
arg_in:  1 shared sums
arg_in:  2 local int[64]
arg_out: 0 buffer int[] 8386560

[test]
name: a scan swaps two buffers at each step
kernel_name: scan
global_size: 16
local_size: 16
arg_in:  0 buffer int[] -9 28 12 -4 -20 17 1 -15 22 6 -10 27 11 -5 32 16
arg_in:  1 local int[16]
arg_in:  2 local int[16]
arg_out: 0 buffer int[] -9 19 31 27 7 24 25 10 32 38 28 55 66 61 93 109

[test]
name: a bitonic sort has its barrier in a nested loop
kernel_name: sort
global_size: 16
local_size: 16
arg_in:  0 buffer int[] -9 28 12 -4 -20 17 1 -15 22 6 -10 27 11 -5 32 16
arg_in:  1 local int[16]
arg_out: 0 buffer int[] -20 -15 -10 -9 -5 -4 1 6 11 12 16 17 22 27 28 32
!*/

kernel void reduce(global int *sums, global int *in, local int *scratch) {
    size_t me = get_local_id(0);
    scratch[me] = in[get_global_id(0)];
    for (size_t active = get_local_size(0) / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < active) scratch[me] += scratch[me + active];
    }
    if (me == 0) sums[get_group_id(0)] = scratch[0];
}

kernel void scan(global int *data, local int *from, local int *to) {
    size_t me = get_local_id(0);
    from[me] = data[me];
    for (size_t step = 1; step < get_local_size(0); step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        to[me] = from[me] + (me >= step ? from[me - step] : 0);
        local int *spare = from;
        from = to;
        to = spare;
    }
    data[me] = from[me];
}

kernel void sort(global int *data, local int *keys) {
    uint me = get_local_id(0);
    keys[me] = data[me];
    for (uint run = 2; run <= get_local_size(0); run *= 2) {
        for (uint gap = run / 2; gap > 0; gap /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            uint other = me ^ gap;
            if (other > me && (keys[me] > keys[other]) == !(me & run)) {
                int mine = keys[me];
                keys[me] = keys[other];
                keys[other] = mine;
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    data[me] = keys[me];
}
