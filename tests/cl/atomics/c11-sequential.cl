/*!
# OpenCL C 6.15.12.7: without _explicit, a function is sequentially consistent at the scope of the device.
[config]
name: Sequentially consistent atomics
clc_version: 3.0 or 2.0
require_device_features: atomic_order_seq_cst atomic_scope_device
global_size: 256
local_size: 4

[test]
name: all groups update global cells
kernel_name: contend
arg_in:  0 buffer int[] 0 0 0 0 -1 max min
arg_in:  1 buffer int[] series 3 2
arg_out: 0 buffer int[] 66048 -66048 1023 512 1 3 513

[test]
name: of two that store and then load at least one sees the other
kernel_name: store_then_load
arg_in:  0 buffer int[128] repeat 0
arg_in:  1 buffer int[] repeat 0
arg_out: 0 buffer int[] repeat 1|2
!*/

kernel void contend(global atomic_int *cells, global int *in) {
    int value = in[get_global_id(0)];
    atomic_fetch_add(&cells[0], value);
    atomic_fetch_sub(&cells[1], value);
    atomic_fetch_or(&cells[2], value);
    atomic_fetch_xor(&cells[3], value);
    atomic_fetch_and(&cells[4], value);
    atomic_fetch_min(&cells[5], value);
    atomic_fetch_max(&cells[6], value);
}

kernel void store_then_load(global atomic_int *sightings, global atomic_int *flags) {
    size_t me = get_global_id(0);
    atomic_store(&flags[me], 1);
    atomic_fetch_add(&sightings[me % 128], atomic_load(&flags[me ^ 128]));
}
