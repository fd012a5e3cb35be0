// OpenCL C 6.15.1: the sizes of the range and of its groups.

/*!
[config]
name: Dimensions, sizes and group counts
clc_version_min: 11
kernel_name: sizes

# Every work-item must see the same dimensions, global size, local size and number of groups.

[test]
name: 1d
global_size: 12
local_size: 4
arg_out: 0 buffer uint[] repeat 1
arg_out: 1 buffer uint3[] repeat 12 1 1
arg_out: 2 buffer uint3[] repeat 4 1 1
arg_out: 3 buffer uint3[] repeat 3 1 1

[test]
name: 2d
dimensions: 2
global_size: 10 12
local_size: 2 3
arg_out: 0 buffer uint[] repeat 2
arg_out: 1 buffer uint3[] repeat 10 12 1
arg_out: 2 buffer uint3[] repeat 2 3 1
arg_out: 3 buffer uint3[] repeat 5 4 1

[test]
name: 3d
dimensions: 3
global_size: 10 12 14
local_size: 2 3 2
arg_out: 0 buffer uint[] repeat 3
arg_out: 1 buffer uint3[] repeat 10 12 14
arg_out: 2 buffer uint3[] repeat 2 3 2
arg_out: 3 buffer uint3[] repeat 5 4 7

[test]
name: groups that the driver chooses
kernel_name: consistent
dimensions: 3
global_size: 12 10 3
local_size: NULL
arg_out: 0 buffer uint3[] repeat 12 10 3
arg_out: 1 buffer uint3[] repeat 0
!*/

#define EACH_DIMENSION(query) (uint3)((uint)query(0), (uint)query(1), (uint)query(2))

/* Where this work-item writes: x runs fastest. */
size_t place(void) {
    return (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
}

/* Oclgrind takes a vector literal that is stored directly for an uninitialised value. */
void put(global uint3 *to, uint3 value) { vstore3(value, 0, (global uint *)to); }

kernel void sizes(global uint *dimensions, global uint3 *global_size, global uint3 *local_size,
                  global uint3 *groups) {
    dimensions[place()] = get_work_dim();
    put(global_size + place(), EACH_DIMENSION(get_global_size));
    put(local_size + place(), EACH_DIMENSION(get_local_size));
    put(groups + place(), EACH_DIMENSION(get_num_groups));
}

/* Whatever the local size is, the groups cover the range and the ids add up. */
kernel void consistent(global uint3 *covered, global uint3 *difference) {
    uint3 size = EACH_DIMENSION(get_local_size);
    uint3 id = EACH_DIMENSION(get_group_id) * size + EACH_DIMENSION(get_local_id);
    covered[place()] = EACH_DIMENSION(get_num_groups) * size;
    difference[place()] = EACH_DIMENSION(get_global_id) - id;
}
