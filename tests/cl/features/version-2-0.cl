/*!
# OpenCL C 2.0 has, with no feature macro, what 3.0 makes optional: 6.7.5, 6.7.6, 6.14, 6.15.10, 6.15.12 and 6.15.16.
[config]
name: The features of OpenCL C 2.0
clc_version_min: 20
clc_version_max: 20
global_size: 16
local_size: 16

[test]
name: the version is 200
kernel_name: version
arg_out: 0 buffer int[] repeat 200

[test]
name: a generic pointer reaches each address space
kernel_name: spaces
arg_in:  in  buffer int[] series 5 3
arg_out: out buffer int4[] = (int4)(in + 1, in + 11, in + 101, 1)

[test]
name: a global variable keeps its value between launches
kernel_name: remember
arg_in:  in  buffer int[] series 5 3
arg_out: out buffer int[] repeat _
[launch]
arg_in:  in  buffer int[] repeat 0
arg_out: out buffer int[] series 5 3

[test]
name: work-group functions and atomics and blocks
kernel_name: together
arg_in:  in  buffer int[] series 1 1
arg_out: out buffer int4[] = (int4)(136, in * (in + 1) / 2, 136, in * 4)
!*/

kernel void version(global int *out) { out[get_global_linear_id()] = __OPENCL_C_VERSION__; }

int next(int *cell) { return ++*cell; }

kernel void spaces(global int4 *out, global int *in) {
    local int shared[16];
    size_t i = get_global_id(0);
    int own = in[i] + 100, *pointer = &shared[i];
    shared[i] = in[i] + 10;
    out[i] = (int4)(next(&in[i]), next(pointer), next(&own), to_local(pointer) == &shared[i]);
}

global int kept[16];

kernel void remember(global int *out, global int *in) {
    size_t i = get_global_id(0);
    out[i] = kept[i];
    kept[i] = in[i];
}

kernel void together(global int4 *out, global int *in) {
    local atomic_int total;
    int value = in[get_global_id(0)];
    if (get_local_linear_id() == 0) atomic_init(&total, 0);
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    atomic_fetch_add(&total, value);
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    int (^times)(int) = ^(int factor) { return value * factor; };
    int sum = work_group_reduce_add(value), so_far = work_group_scan_inclusive_add(value);
    out[get_global_id(0)] = (int4)(sum, so_far, atomic_load(&total), times(work_group_broadcast(value, 3)));
}
