/*!
# OpenCL C 6.15.8: what one work-item stores before a barrier, the rest of its group reads after it.
[config]
name: Exchanging values across a barrier
clc_version_min: 11
kernel_name: through_local

# Each group reverses its part of the input.

[test]
name: neighbours swap values
global_size: 8
local_size: 2
arg_in:  in buffer int[] series 10 1
arg_in:  scratch local int[2]
arg_out: out buffer int[] 11 10  13 12  15 14  17 16

[test]
name: a group of one does not wait
global_size: 3
local_size: 1
arg_in:  in buffer int[] 7 8 9
arg_in:  scratch local int[1]
arg_out: out buffer int[] 7 8 9

[test]
name: a group whose size is a prime
global_size: 67
local_size: 67
arg_in:  in buffer int[] series 1 1
arg_in:  scratch local int[67]
arg_out: out buffer int[] series 67 -1

[test]
name: a group of 256
global_size: 256
local_size: 256
arg_in:  in buffer int[] series 1 1
arg_in:  scratch local int[256]
arg_out: out buffer int[] series 256 -1

[test]
name: a 3d group waits in every dimension
dimensions: 3
global_size: 5 3 2
local_size: 5 3 2
arg_in:  in buffer int[] series 1 1
arg_in:  scratch local int[30]
arg_out: out buffer int[] series 30 -1

[test]
name: the global flag publishes global stores
kernel_name: through_global
global_size: 128
local_size: 64
arg_in:  data buffer int[] series 0 1
arg_out: data buffer int[] = data[i / 64 * 64 + 63 - i % 64]

[test]
name: both flags publish both kinds of store
kernel_name: through_both
global_size: 64
local_size: 64
arg_in:  even buffer int[] series 1 1
arg_in:  odd local int[64]
arg_out: out buffer int2[] series 128 -1
arg_out: even buffer int[] series 2 2
!*/

size_t rank(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

kernel void through_local(global int *out, global int *in, local int *scratch) {
    size_t size = get_local_size(0) * get_local_size(1) * get_local_size(2);
    size_t place = get_group_id(0) * size + rank();
    scratch[rank()] = in[place];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[place] = scratch[size - 1 - rank()];
}

kernel void through_global(global int *data) {
    global int *part = data + get_group_id(0) * get_local_size(0);
    size_t me = get_local_id(0), opposite = get_local_size(0) - 1 - me;
    int value = part[me];
    barrier(CLK_GLOBAL_MEM_FENCE);
    part[opposite] = ~value;
    barrier(CLK_GLOBAL_MEM_FENCE);
    part[me] = ~part[me];
}

kernel void through_both(global int2 *out, global int *even, local int *odd) {
    size_t me = get_local_id(0), opposite = get_local_size(0) - 1 - me;
    even[me] *= 2;
    odd[me] = even[me] - 1;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out[me] = (int2)(even[opposite], odd[opposite]);
}
