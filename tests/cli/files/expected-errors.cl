/*!
[config]
clc_version_max: 12
kernel_name: put

[test]
name: pass: a group that does not divide the range, and then one that does
global_size: 3
local_size: 2
expect_error: CL_INVALID_WORK_GROUP_SIZE
arg_in:  0 buffer int[1] 5 as data
arg_in:  1 int 7
arg_out: 0 buffer int[1] 5

[launch]
local_size: 1
arg_in:  0 shared data
arg_in:  1 int 7
arg_out: 0 buffer int[1] 7

[test]
name: pass: a group beyond the device's limits
global_size: 0x100000
local_size: 0x100000
expect_error: CL_INVALID_WORK_ITEM_SIZE CL_INVALID_WORK_GROUP_SIZE
arg_in: 0 buffer int[1] 5
arg_in: 1 int 7

[test]
name: pass: another group than the kernel requires
kernel_name: in_pairs
expect_error: CL_INVALID_WORK_GROUP_SIZE

[test]
name: pass: an argument of the wrong size, twice
launch_count: 2
expect_error: CL_INVALID_ARG_SIZE
arg_in: 0 buffer int[1] 5
arg_in: 1 long 7
arg_in: 2 int 7

[test]
name: fail: accepted
group_count: 1
expect_error: CL_INVALID_WORK_GROUP_SIZE
arg_in: 0 buffer int[1] 5
arg_in: 1 int 7

[test]
name: fail: another code
expect_error: CL_INVALID_ARG_SIZE CL_INVALID_ARG_VALUE
arg_in: 0 buffer int[1] 5

[test]
name: fail: the code from another call
kernel_name: absent
expect_error: CL_INVALID_KERNEL_NAME
!*/

kernel void put(global int *out, int value) { if (get_global_id(0) == 0) *out = value; }
kernel __attribute__((reqd_work_group_size(2, 1, 1))) void in_pairs(void) {}
