// OpenCL C 6.9.2: reqd_work_group_size fixes the size of a group.

/*!
[config]
name: A required group size

[test]
name: local ids wrap at the required size
kernel_name: wrap
global_size: 12
local_size: 4
arg_out: 0 buffer uint[] repeat 0 1 2 3

[test]
name: a launch by group count takes the size from the kernel
kernel_name: box
dimensions: 3
group_count: 2 1 1
arg_out: 0 buffer uint[48] repeat 234
!*/

#define EDGE 2

kernel __attribute__((reqd_work_group_size(4, 1, 1))) void wrap(global uint *out) {
    out[get_global_id(0)] = (uint)get_local_id(0);
}

/* The sizes may be any constant expressions. */
__attribute__((reqd_work_group_size(EDGE, EDGE + 1, EDGE * EDGE)))
kernel void box(global uint *out) {
    size_t place = (get_global_id(2) * 3 + get_global_id(1)) * 4 + get_global_id(0);
    out[place] = (uint)(100 * get_local_size(0) + 10 * get_local_size(1) + get_local_size(2));
}
