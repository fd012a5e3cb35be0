/*!
# OpenCL C 6.15.19: a kernel enqueues blocks, and is complete only when they are.
[config]
name: Enqueuing from a kernel
clc_version: 3.0 or 2.0
require_device_features: device_enqueue
need_device_queue: true

[test]
name: each work-item's child has the values that it captured
kernel_name: capture
global_size: 3
arg_in:  1 int4 1 2 3 4
arg_out: 0 buffer int[12] = 100 * (i / 4) + 4 * (i % 4) + 1

[test]
name: a child has its range and its offset in each dimension
kernel_name: ranges
arg_out: 0 buffer int4[] 1 6 3 10  2 0x0406 0x0203 0x0b0a  3 0x020406 0x010203 0x0c0b0a

[test]
name: a child that waits sees all that its parent wrote
kernel_name: after_parent
global_size: 64
local_size: 8
arg_in:  2 int 0
arg_out: 0 buffer int[64] series 0 1
arg_out: 1 buffer int[64] series 63 -1

[test]
name: a child that waits sees all that its group wrote
kernel_name: after_parent
global_size: 8
local_size: 8
arg_in:  2 int 1
arg_out: 0 buffer int[8] series 0 1
arg_out: 1 buffer int[8] series 7 -1

[test]
name: a child has local memory of the sizes that it asks for
kernel_name: with_local_memory
arg_in:  1 uint 4
arg_out: 0 buffer int[] 33 22 11 0

[test]
name: children have children on a queue that is an argument
kernel_name: generations
arg_in:  0 buffer int[] 1
arg_in:  1 queue
arg_in:  2 int 5
arg_out: 0 buffer int[] 154321

[test]
name: events put children in order
kernel_name: ordered
arg_in:  0 buffer int[] 9
arg_out: 0 buffer int[] 9123
arg_out: 1 buffer int[] 1 0 0 0 0

[test]
name: a child's times are captured
kernel_name: timed
arg_in:  0 buffer ulong[] max max
arg_out: 1 buffer int[] 1 1
!*/

#define ONE ndrange_1D(1)

kernel void capture(global int *out, int4 weights) {
    int parent = get_global_id(0), base = 100 * parent;
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(4), ^{
        out[4 * parent + get_global_id(0)] = base + weights.w * get_global_id(0) + weights.x;
    });
    base = -1;
}

// One byte for each dimension.
#define PACKED(query) (int)(query(0) | (get_work_dim() > 1 ? query(1) << 8 : 0) | (get_work_dim() > 2 ? query(2) << 16 : 0))

kernel void ranges(global int4 *out) {
    const size_t offset[] = {10, 11, 12}, all[] = {6, 4, 2}, group[] = {3, 2, 1};
    void (^describe)(void) = ^{
        if (get_global_linear_id() == 0)
            out[get_work_dim() - 1] = (int4)(get_work_dim(), PACKED(get_global_size), PACKED(get_local_size), PACKED(get_global_id));
    };
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(offset[0], all[0], group[0]), describe);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_2D(offset, all, group), describe);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_3D(offset, all, group), describe);
}

kernel void after_parent(global int *written, global int *out, int waits_only_for_group) {
    size_t count = get_global_size(0);
    void (^reverse)(void) = ^{ out[get_global_id(0)] = written[count - 1 - get_global_id(0)]; };
    if (get_global_id(0) == 0 && waits_only_for_group)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, ndrange_1D(count), reverse);
    else if (get_global_id(0) == 0)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(count), reverse);
    written[get_global_id(0)] = get_global_id(0);
}

kernel void with_local_memory(global int *out, uint count) {
    void (^reverse)(local void *, local void *) = ^(local void *first, local void *second) {
        local int *units = first, *tens = second;
        size_t id = get_local_id(0);
        units[id] = id;
        tens[id] = 10 * id;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[id] = units[count - 1 - id] + tens[count - 1 - id];
    };
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(count, count), reverse, 4 * count, 4 * count);
}

void descend(global int *digits, queue_t queue, int left) {
    *digits = 10 * *digits + left;
    if (left > 1)
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ONE, ^{ descend(digits, queue, left - 1); });
}

kernel void generations(global int *digits, queue_t queue, int count) { descend(digits, queue, count); }

// None may start until the user event is set.
kernel void ordered(global int *digits, global int *results) {
    queue_t queue = get_default_queue();
    clk_event_t gate = create_user_event(), first, second, marker;
    results[0] = is_valid_event(gate);
    results[1] = enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ONE, 1, &gate, &first, ^{ *digits = 10 * *digits + 1; });
    retain_event(first);
    release_event(first);
    results[2] = enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ONE, 1, &first, &second, ^{ *digits = 10 * *digits + 2; });
    results[3] = enqueue_marker(queue, 1, &second, &marker);
    results[4] = enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ONE, 1, &marker, NULL, ^{ *digits = 10 * *digits + 3; });
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
    release_event(first);
    release_event(second);
    release_event(marker);
}

kernel void timed(global ulong *times, global int *holds) {
    clk_event_t event;
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ONE, 0, NULL, &event, ^{ holds[0] = 0; });
    capture_event_profiling_info(event, CLK_PROFILING_COMMAND_EXEC_TIME, times);
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ONE, 1, &event, NULL, ^{
        holds[0] = times[1] != ULONG_MAX;
        holds[1] = times[0] <= times[1];
    });
    release_event(event);
}
