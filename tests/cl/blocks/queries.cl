/*!
# OpenCL C 6.15.19: what a kernel may ask about a block without enqueuing it. The answers are the
# implementation's choice, so the kernel writes 1 for each bound that holds.
[config]
name: Queries about a block
clc_version: 3.0 or 2.0
require_device_features: device_enqueue

[test]
name: a block has a work-group size
arg_out: 0 buffer int[2] repeat 1
!*/

kernel void sizes(global int *holds) {
    void (^block)(void) = ^{ holds[0] = 0; };
    holds[0] = get_kernel_work_group_size(block) >= 1;
    holds[1] = get_kernel_preferred_work_group_size_multiple(block) >= 1;
}
