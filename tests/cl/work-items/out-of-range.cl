// OpenCL C 6.15.1: queries of a dimension beyond the last.

/*!
[config]
name: Dimensions that the range does not have
clc_version_min: 11

# From get_work_dim() up, every size and count is 1, and every id and offset is 0.

[test]
name: sizes in dimension 1 of a 1d range
kernel_name: sizes
global_size: 4
local_size: 2
global_offset: 5
arg_in:  1 uint 1
arg_out: 0 buffer uint3[] repeat 1

[test]
name: sizes in dimension 2 of a 1d range
kernel_name: sizes
global_size: 4
local_size: 2
global_offset: 5
arg_in:  1 uint 2
arg_out: 0 buffer uint3[] repeat 1

[test]
name: sizes in dimension 2 of a 2d range
kernel_name: sizes
dimensions: 2
global_size: 4 2
local_size: 2 1
global_offset: 5 6
arg_in:  1 uint 2
arg_out: 0 buffer uint3[] repeat 1

[test]
name: ids in dimension 1 of a 1d range
kernel_name: ids
global_size: 4
local_size: 2
global_offset: 5
arg_in:  1 uint 1
arg_out: 0 buffer uint4[] repeat 0

[test]
name: ids in dimension 2 of a 1d range
kernel_name: ids
global_size: 4
local_size: 2
global_offset: 5
arg_in:  1 uint 2
arg_out: 0 buffer uint4[] repeat 0

[test]
name: ids in dimension 2 of a 2d range
kernel_name: ids
dimensions: 2
global_size: 4 2
local_size: 2 1
global_offset: 5 6
arg_in:  1 uint 2
arg_out: 0 buffer uint4[] repeat 0

[test]
name: ids in dimension 3 of a 3d range
kernel_name: ids
dimensions: 3
global_size: 4 2 2
local_size: 2 1 1
global_offset: 5 6 7
arg_in:  1 uint 3
arg_out: 0 buffer uint4[] repeat 0

[test]
name: ids in dimension 1000
kernel_name: ids
global_size: 4
local_size: 2
global_offset: 5
arg_in:  1 uint 1000
arg_out: 0 buffer uint4[] repeat 0
!*/

size_t from_start(uint d) {
    return get_global_id(d) - get_global_offset(d);
}

size_t place(void) {
    return (from_start(2) * get_global_size(1) + from_start(1)) * get_global_size(0) + from_start(0);
}

/* Oclgrind takes a vector literal that is stored directly for an uninitialised value. */
void put(global uint3 *to, uint3 value) { vstore3(value, 0, (global uint *)to); }

kernel void sizes(global uint3 *out, uint d) {
    put(out + place(), (uint3)((uint)get_global_size(d), (uint)get_local_size(d), (uint)get_num_groups(d)));
}

kernel void ids(global uint *out, uint d) {
    out += 4 * place();
    out[0] = (uint)get_global_id(d);
    out[1] = (uint)get_local_id(d);
    out[2] = (uint)get_group_id(d);
    out[3] = (uint)get_global_offset(d);
}
