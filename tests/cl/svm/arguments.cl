/*!
# OpenCL C 6.7.1: a global pointer may point into shared virtual memory, where an address holds from launch to launch.
[config]
name: Shared virtual memory as an argument
clc_version_min: 12
require_device_features: int64
global_size: 64
local_size: 16

[test]
name: coarse memory is read and written beside a buffer
kernel_name: add
arg_in:  a   buffer int[] series 1 1 svm coarse
arg_in:  b   buffer int[] series 100 100
arg_out: out buffer int[] series 101 101 svm coarse

[test]
name: fine memory is read and written beside coarse memory
kernel_name: add
arg_in:  a   buffer int[] series 1 1 svm fine
arg_in:  b   buffer int[] series 100 100 svm coarse
arg_out: out buffer int[] series 101 101 svm fine

[test]
name: atomics work on it
kernel_name: count
arg_in:  cells buffer int[] 0 0 svm coarse
arg_out: cells buffer int[] 2016 64

[test]
name: a later launch follows the addresses that an earlier one stored
kernel_name: link
arg_in:  nodes buffer ulong2[] repeat 0 svm coarse as list
[launch]
kernel_name: follow
arg_in:  nodes shared list
arg_out: out   buffer int[] = (i + 10) % 64 * 3
!*/

kernel void add(global int *out, global int *a, global int *b) {
    size_t i = get_global_id(0);
    out[i] = a[i] + b[i];
}

kernel void count(global int *cells) {
    atomic_add(&cells[0], (int)get_global_id(0));
    atomic_inc(&cells[1]);
}

/* A node is an address and a value. */
kernel void link(global ulong2 *nodes) {
    size_t i = get_global_id(0);
    nodes[i] = (ulong2)((uintptr_t)&nodes[(i + 5) % 64], i * 3);
}

/* An address outside the list is not followed. */
kernel void follow(global int *out, global ulong2 *nodes) {
    global ulong2 *node = &nodes[get_global_id(0)];
    for (int step = 0; step < 2; step++) {
        if (node->x - (uintptr_t)nodes >= 64 * sizeof(ulong2)) return;
        node = (global ulong2 *)(uintptr_t)node->x;
    }
    out[get_global_id(0)] = node->y;
}
