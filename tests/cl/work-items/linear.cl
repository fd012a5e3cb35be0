// OpenCL C 6.15.1: each work-item of a range runs once, with its own id.

/*!
[config]
name: Each work-item stores its id
clc_version_min: 11
kernel_name: store_id

[test]
name: a prime number of items in groups that the driver chooses
global_size: 1009
local_size: NULL
arg_out: 0 buffer uint[] series 0 1

[test]
name: more groups than 16 bits can count
global_size: 70000
local_size: 1
arg_out: 0 buffer uint[] series 0 1

[test]
name: an offset leaves the start of the buffer alone
global_size: 6
local_size: 3
global_offset: 4
arg_in:  0 buffer uint[12] repeat 99
arg_out: 0 buffer uint[] 99 99 99 99 4 5 6 7 8 9 99 99

[test]
name: no item runs twice
kernel_name: count
dimensions: 3
global_size: 7 5 3
local_size: NULL
arg_in:  0 buffer uint[] series 0 1
arg_out: 0 buffer uint[] series 1 1
!*/

kernel void store_id(global uint *out) {
    out[get_global_id(0)] = (uint)get_global_id(0);
}

kernel void count(global uint *visits) {
    visits[(get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0)]++;
}
