// OpenCL C 6.15.1: the ids of a work-item and of its group.

/*!
[config]
name: Global, local and group ids
clc_version_min: 11

# Each work-item writes its global id, its local id and its group's id, as x y z.

[test]
name: 1d, one item
global_size: 1
local_size: 1
arg_out: global_id buffer uint3[] 0 0 0
arg_out: local_id buffer uint3[] 0 0 0
arg_out: group_id buffer uint3[] 0 0 0

[test]
name: 1d
global_size: 6
local_size: 2
arg_out: global_id buffer uint3[] 0 0 0   1 0 0   2 0 0   3 0 0   4 0 0   5 0 0
arg_out: local_id buffer uint3[] 0 0 0   1 0 0   0 0 0   1 0 0   0 0 0   1 0 0
arg_out: group_id buffer uint3[] 0 0 0   0 0 0   1 0 0   1 0 0   2 0 0   2 0 0

[test]
name: 2d
dimensions: 2
global_size: 4 6
local_size: 2 3
arg_out: global_id buffer uint3[] = lane == 0 ? i % 4 : lane == 1 ? i / 4 : 0
arg_out: local_id buffer uint3[] = lane == 0 ? i % 2 : lane == 1 ? i / 4 % 3 : 0
arg_out: group_id buffer uint3[] = lane == 0 ? i % 4 / 2 : lane == 1 ? i / 4 / 3 : 0

[test]
name: 3d
dimensions: 3
global_size: 4 2 4
local_size: 2 1 2
arg_out: global_id buffer uint3[] = lane == 0 ? i % 4 : lane == 1 ? i / 4 % 2 : i / 8
arg_out: local_id buffer uint3[] = lane == 0 ? i % 2 : lane == 1 ? 0 : i / 8 % 2
arg_out: group_id buffer uint3[] = lane == 0 ? i % 4 / 2 : lane == 1 ? i / 4 % 2 : i / 8 / 2

[test]
name: 3d, one group
dimensions: 3
global_size: 2 2 2
local_size: 2 2 2
arg_out: global_id buffer uint3[] = lane == 0 ? i % 2 : lane == 1 ? i / 2 % 2 : i / 4
arg_out: local_id buffer uint3[] = lane == 0 ? i % 2 : lane == 1 ? i / 2 % 2 : i / 4
arg_out: group_id buffer uint3[] repeat 0 0 0
!*/

#define EACH_DIMENSION(query) (uint3)((uint)query(0), (uint)query(1), (uint)query(2))

/* Where this work-item writes: x runs fastest. */
size_t place(void) {
    return (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
}

/* Oclgrind takes a vector literal that is stored directly for an uninitialised value. */
void put(global uint3 *to, uint3 value) { vstore3(value, 0, (global uint *)to); }

kernel void ids(global uint3 *global_id, global uint3 *local_id, global uint3 *group_id) {
    put(global_id + place(), EACH_DIMENSION(get_global_id));
    put(local_id + place(), EACH_DIMENSION(get_local_id));
    put(group_id + place(), EACH_DIMENSION(get_group_id));
}
