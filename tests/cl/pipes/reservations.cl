/*!
# OpenCL C 6.15.18: a reservation is one unbroken run of packets, which may be filled or read in any order.
[config]
name: Reservations
clc_version: 3.0 or 2.0
require_device_features: pipes

[test]
name: a work-item's runs stay whole
kernel_name: write_runs
global_size: 24
local_size: 4
arg_in:  0 pipe int[96] as channel
[launch]
kernel_name: read_runs
arg_in:  0 shared channel
arg_in:  1 buffer int4[] repeat -1
arg_out: 1 buffer int4[] = 4 * i + lane

[test]
name: a reservation that does not fit is not valid
kernel_name: overreach
arg_in:  0 pipe int[4]
arg_in:  1 pipe int[4]
arg_out: 2 buffer int[] 0 0 1

[test]
name: a work-group's runs stay whole
kernel_name: write_by_group
global_size: 35
local_size: 7
arg_in:  0 pipe int[35] as channel
[launch]
kernel_name: read_by_group
arg_in:  0 shared channel
arg_in:  1 buffer int[] repeat -1
arg_out: 1 buffer int[] = i % 7
!*/

kernel void write_runs(write_only pipe int out) {
    reserve_id_t run = reserve_write_pipe(out, 4);
    if (!is_valid_reserve_id(run)) return;
    for (int at = 3; at >= 0; at--) {
        int value = 4 * get_global_id(0) + at;
        write_pipe(out, run, at, &value);
    }
    commit_write_pipe(out, run);
}

// The order of the runs is open, so each goes to the place that its first value names.
kernel void read_runs(read_only pipe int in, global int4 *out) {
    int values[4];
    reserve_id_t run = reserve_read_pipe(in, 4);
    if (!is_valid_reserve_id(run)) return;
    for (int at = 0; at < 4; at++)
        read_pipe(in, run, at ^ 1, &values[at ^ 1]);
    commit_read_pipe(in, run);
    out[(uint)values[0] / 4 % get_global_size(0)] = vload4(0, values);
}

kernel void overreach(read_only pipe int in, write_only pipe int out, global int *is_valid) {
    is_valid[0] = is_valid_reserve_id(reserve_read_pipe(in, 1));
    is_valid[1] = is_valid_reserve_id(reserve_write_pipe(out, 5));
    reserve_id_t all = reserve_write_pipe(out, 4);
    if ((is_valid[2] = is_valid_reserve_id(all)))
        commit_write_pipe(out, all);
}

kernel void write_by_group(write_only pipe int out) {
    int id = get_global_id(0);
    reserve_id_t run = work_group_reserve_write_pipe(out, get_local_size(0));
    if (!is_valid_reserve_id(run)) return;
    write_pipe(out, run, get_local_id(0), &id);
    work_group_commit_write_pipe(out, run);
}

kernel void read_by_group(read_only pipe int in, global int *places) {
    uint id = 0, place = get_local_size(0) - 1 - get_local_id(0);
    reserve_id_t run = work_group_reserve_read_pipe(in, get_local_size(0));
    if (!is_valid_reserve_id(run)) return;
    read_pipe(in, run, place, (int *)&id);
    work_group_commit_read_pipe(in, run);
    places[id % get_global_size(0)] = place;
}
