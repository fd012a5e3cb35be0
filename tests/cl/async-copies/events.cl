/*!
# OpenCL C 6.15.11: after wait_group_events, every work-item sees all that the events stand for.
[config]
name: Events of async copies, and prefetch
clc_version_min: 11
global_size: 8
local_size: 8

[test]
name: two copies share one event
kernel_name: one_event
arg_in:  1 buffer int[16] series 1 1
arg_out: 0 buffer int[] series 809 -99

[test]
name: one wait takes a list of events
kernel_name: two_events
arg_in:  1 buffer int[16] series 1 1
arg_out: 0 buffer int[] series 809 -99

[test]
name: a loop fetches one tile while it reads the other
kernel_name: double_buffer
arg_in:  1 buffer int[40] series 0 1
arg_in:  2 int 5
arg_out: 0 buffer int[] 425 410 395 380 365 350 335 320

[test]
name: prefetch changes no value
kernel_name: prefetched
arg_in:  1 buffer int[16] series 1 1
arg_out: 0 buffer int[] series 3 4
arg_out: 1 buffer int[] series 1 1
!*/

kernel void one_event(global int *out, global const int *in) {
    local int a[8], b[8];
    event_t done = async_work_group_copy(a, in, 8, 0);
    done = async_work_group_copy(b, in + 8, 8, done);
    wait_group_events(1, &done);
    size_t me = get_local_id(0);
    out[me] = 100 * a[7 - me] + b[me];
}

kernel void two_events(global int *out, global const int *in) {
    local int a[8], b[8];
    event_t done[2];
    done[0] = async_work_group_copy(a, in, 8, 0);
    done[1] = async_work_group_copy(b, in + 8, 8, 0);
    wait_group_events(2, done);
    size_t me = get_local_id(0);
    out[me] = 100 * a[7 - me] + b[me];
}

kernel void double_buffer(global int *out, global const int *in, int tiles) {
    local int tile[2][8];
    int me = get_local_id(0), sum = 0;
    event_t done = async_work_group_copy(tile[0], in, 8, 0);
    wait_group_events(1, &done);
    for (int t = 1; t < tiles; t++) {
        done = async_work_group_copy(tile[t % 2], in + 8 * t, 8, 0);
        sum += t * tile[(t - 1) % 2][7 - me];
        wait_group_events(1, &done);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[me] = sum + tiles * tile[(tiles - 1) % 2][7 - me];
}

kernel void prefetched(global int *out, global const int *in) {
    size_t i = get_global_id(0);
    prefetch(in + 2 * i, 2);
    out[i] = in[2 * i] + in[2 * i + 1];
}
