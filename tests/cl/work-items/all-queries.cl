// OpenCL C 6.15.1: an offset moves the global id, and changes no other query.

/*!
[config]
name: Every query under an offset, with the dimension known only at run time
clc_version_min: 11
# The last work-item writes a row for each dimension: global size, local size, groups, offset,
# global id, local id and group id.

[test]
name: 1d
global_size: 12
local_size: 4
global_offset: 100
arg_out: 0 buffer uint[] 1
arg_out: 1 buffer uint[] 12 4 3 100 111 3 2

[test]
name: 2d
dimensions: 2
global_size: 12 10
local_size: 4 2
global_offset: 100 2000
arg_out: 0 buffer uint[] 2
arg_out: 1 buffer uint[] 12 4 3 100 111 3 2   10 2 5 2000 2009 1 4

[test]
name: 3d
dimensions: 3
global_size: 12 10 21
local_size: 4 2 3
global_offset: 100 2000 7
arg_out: 0 buffer uint[] 3
arg_out: 1 buffer uint[] 12 4 3 100 111 3 2   10 2 5 2000 2009 1 4   21 3 7 7 27 2 6

[test]
name: an offset beyond the range of int
global_size: 12
local_size: 4
global_offset: 3000000000
arg_out: 0 buffer uint[] 1
arg_out: 1 buffer uint[] 12 4 3 3000000000 3000000011 3 2
!*/

kernel void queries(global uint *dimensions, global uint *out) {
    size_t place = 0;
    for (uint d = get_work_dim(); d-- > 0;)
        place = place * get_global_size(d) + get_global_id(d) - get_global_offset(d);
    if (place != get_global_size(0) * get_global_size(1) * get_global_size(2) - 1)
        return;
    *dimensions = get_work_dim();
    for (uint d = 0; d < get_work_dim(); d++) {
        *out++ = (uint)get_global_size(d);
        *out++ = (uint)get_local_size(d);
        *out++ = (uint)get_num_groups(d);
        *out++ = (uint)get_global_offset(d);
        *out++ = (uint)get_global_id(d);
        *out++ = (uint)get_local_id(d);
        *out++ = (uint)get_group_id(d);
    }
}
