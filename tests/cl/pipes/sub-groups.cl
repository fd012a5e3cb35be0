/*!
# OpenCL C 6.15.18 and 6.15.20: a sub-group reserves one unbroken run of packets.
[config]
name: Reservations by sub-groups
clc_version_min: 30
require_device_features: pipes subgroups

[test]
name: each packet is written and read once
kernel_name: produce
global_size: 128
local_size: 64
arg_in:  0 pipe int[128] as channel
[launch]
kernel_name: tick_off
arg_in:  0 shared channel
arg_in:  1 buffer int[] repeat 0
arg_out: 1 buffer int[] repeat 1
!*/

kernel void produce(write_only pipe int out) {
    int id = get_global_id(0);
    reserve_id_t run = sub_group_reserve_write_pipe(out, get_sub_group_size());
    if (!is_valid_reserve_id(run)) return;
    write_pipe(out, run, get_sub_group_local_id(), &id);
    sub_group_commit_write_pipe(out, run);
}

kernel void tick_off(read_only pipe int in, global int *counts) {
    int id = 0;
    reserve_id_t run = sub_group_reserve_read_pipe(in, get_sub_group_size());
    if (!is_valid_reserve_id(run)) return;
    read_pipe(in, run, get_sub_group_local_id(), &id);
    sub_group_commit_read_pipe(in, run);
    atomic_inc(&counts[(uint)id % get_global_size(0)]);
}
