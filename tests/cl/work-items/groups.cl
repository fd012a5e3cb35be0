// OpenCL C 6.15.1: a global id is the group's id times its size, plus the local id and the offset.

/*!
[config]
name: Launches by group count
clc_version_min: 11

[test]
name: the parts add up in 1d
group_count: 5
local_size: 13
arg_out: 0 buffer uint[65] series 0 1

[test]
name: the parts add up in 3d under an offset
dimensions: 3
group_count: 2 3 4
local_size: 5 2 3
global_offset: 9 1 30
arg_out: 0 buffer uint[720] series 0 1
!*/

size_t from_parts(uint d) {
    return get_group_id(d) * get_local_size(d) + get_local_id(d);
}

size_t from_start(uint d) {
    return get_global_id(d) - get_global_offset(d);
}

kernel void rebuild_id(global uint *out) {
    size_t width = get_global_size(0), height = get_global_size(1);
    out[(from_start(2) * height + from_start(1)) * width + from_start(0)] =
        (uint)((from_parts(2) * height + from_parts(1)) * width + from_parts(0));
}
