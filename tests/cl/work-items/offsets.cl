// OpenCL C 6.15.1: the global offset.

/*!
[config]
name: Global offsets
clc_version_min: 11

# Each work-item writes the offset, its global id and its group's id. Only the global id moves.

[test]
name: none
global_size: 4
local_size: 2
arg_out: offset buffer uint3[] repeat 0 0 0
arg_out: global_id buffer uint3[] 0 0 0   1 0 0   2 0 0   3 0 0
arg_out: group_id buffer uint3[] 0 0 0   0 0 0   1 0 0   1 0 0

[test]
name: 1d
global_size: 4
local_size: 2
global_offset: 7
arg_out: offset buffer uint3[] repeat 7 0 0
arg_out: global_id buffer uint3[] 7 0 0   8 0 0   9 0 0   10 0 0
arg_out: group_id buffer uint3[] 0 0 0   0 0 0   1 0 0   1 0 0

[test]
name: 2d
dimensions: 2
global_size: 4 2
local_size: 2 1
global_offset: 5 100
arg_out: offset buffer uint3[] repeat 5 100 0
arg_out: global_id buffer uint3[] = lane == 0 ? 5 + i % 4 : lane == 1 ? 100 + i / 4 : 0
arg_out: group_id buffer uint3[] = lane == 0 ? i % 4 / 2 : lane == 1 ? i / 4 : 0

[test]
name: 3d
dimensions: 3
global_size: 4 2 2
local_size: 2 1 1
global_offset: 3 20 70000
arg_out: offset buffer uint3[] repeat 3 20 70000
arg_out: global_id buffer uint3[] = lane == 0 ? 3 + i % 4 : lane == 1 ? 20 + i / 4 % 2 : 70000 + i / 8
arg_out: group_id buffer uint3[] = lane == 0 ? i % 4 / 2 : lane == 1 ? i / 4 % 2 : i / 8
!*/

#define EACH_DIMENSION(query) (uint3)((uint)query(0), (uint)query(1), (uint)query(2))

/* Oclgrind takes a vector literal that is stored directly for an uninitialised value. */
void put(global uint3 *to, uint3 value) { vstore3(value, 0, (global uint *)to); }

kernel void offsets(global uint3 *offset, global uint3 *global_id, global uint3 *group_id) {
    uint3 id = EACH_DIMENSION(get_global_id) - EACH_DIMENSION(get_global_offset);
    size_t place = (id.z * get_global_size(1) + id.y) * get_global_size(0) + id.x;
    put(offset + place, EACH_DIMENSION(get_global_offset));
    put(global_id + place, EACH_DIMENSION(get_global_id));
    put(group_id + place, EACH_DIMENSION(get_group_id));
}
