/*!
# OpenCL C 6.15.12.3 and 6.15.12.4: acquire and release at the scope of the device. Nobody waits.
[config]
name: Acquire and release between work-groups
clc_version: 3.0 or 2.0
require_device_features: atomic_order_acq_rel atomic_scope_device
global_size: 256
local_size: 4

[test]
name: the last work-item of the range sees the stores of the others
kernel_name: last_adds_up
arg_in:  1 buffer int[] series 1 1
arg_in:  2 buffer int[] 0
arg_out: 0 buffer int[] 5625216

[test]
name: a load that sees the flag sees the message
kernel_name: message
arg_in:  1 buffer int[] repeat 0
arg_in:  2 buffer int[] repeat 0
arg_out: 0 buffer int[] repeat -1|42
arg_out: 2 buffer int[] repeat 1
!*/

kernel void last_adds_up(global int *total, global int *parts, global atomic_int *arrived) {
    int me = get_global_id(0), count = get_global_size(0), sum = 0;
    parts[me] *= parts[me];
    if (atomic_fetch_add_explicit(arrived, 1, memory_order_acq_rel, memory_scope_device) < count - 1) return;
    for (int i = 0; i < count; i++) sum += parts[i];
    *total = sum;
}

/* Each work-item posts a message, and looks once for that of another group. -1 means not yet. */
kernel void message(global int *out, global int *messages, global atomic_int *posted) {
    size_t me = get_global_id(0), other = me ^ 4;
    messages[me] = 42;
    atomic_store_explicit(&posted[me], 1, memory_order_release, memory_scope_device);
    out[me] = atomic_load_explicit(&posted[other], memory_order_acquire, memory_scope_device) ? messages[other] : -1;
}
