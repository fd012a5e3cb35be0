/*!
# OpenCL C 6.15.19 and 6.15.20: a kernel can ask how a block's work-groups would be cut into sub-groups.
[config]
name: A block's sub-groups
clc_version_min: 30
require_device_features: device_enqueue subgroups

[test]
name: the sub-groups hold the work-group
arg_out: 0 buffer int[2] repeat 1
!*/

kernel void ask(global int *holds) {
    void (^block)(void) = ^{ holds[0] = 0; };
    uint count = get_kernel_sub_group_count_for_ndrange(ndrange_1D(24, 12), block);
    uint size = get_kernel_max_sub_group_size_for_ndrange(ndrange_1D(24, 12), block);
    holds[0] = count * size >= 12;
    holds[1] = count <= 12;
}
