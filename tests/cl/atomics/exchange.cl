/*!
# OpenCL C 6.15.12.8: xchg and cmpxchg under contention. No work-item waits for another: a cmpxchg is repeated
# only because another work-item's has succeeded.
[config]
name: Exchange and compare-exchange
clc_version_min: 11
global_size: 64
local_size: 16

[test]
name: one work-item of the range wins a global cmpxchg
kernel_name: elect_globally
arg_in:  0 buffer int[] 0
arg_in:  1 buffer int[] -1
arg_out: 0 buffer int[] 1

[test]
name: one work-item of each group wins a local cmpxchg
kernel_name: elect_locally
arg_in:  0 buffer int[4] repeat 0
arg_out: 0 buffer int[] repeat 1

[test]
name: a cmpxchg loop adds floats
kernel_name: add_floats
arg_in:  0 buffer float[] 0
arg_in:  1 buffer float[] series 0.25 0.25
arg_out: 0 buffer float[] 520

[test]
name: xchg hands on each value once
kernel_name: hand_on
arg_in:  0 buffer int[4] repeat 0
arg_in:  1 buffer int[] series 1 1
arg_out: 0 buffer int[] 136 392 648 904

[test]
name: xchg takes floats
kernel_name: swap_floats
arg_in:  0 buffer float[] series 0.5 1
arg_in:  1 buffer float[] series -0.25 -1
arg_out: 0 buffer float[] series -0.25 -1
arg_out: 1 buffer float[] series 0.5 1
!*/

kernel void elect_globally(global int *winners, global int *leader) {
    if (atomic_cmpxchg(leader, -1, (int)get_global_id(0)) == -1) atomic_inc(winners);
}

kernel void elect_locally(global int *winners) {
    local int leader;
    int me = get_local_id(0);
    if (me == 0) leader = -1;
    barrier(CLK_LOCAL_MEM_FENCE);
    int seen = atomic_cmpxchg(&leader, -1, me);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (seen == -1 || leader == me) atomic_inc(&winners[get_group_id(0)]);
}

/* Every partial sum is exact, so the order does not matter. */
kernel void add_floats(global int *sum, global float *in) {
    int seen = 0, expected;
    do {
        expected = seen;
        seen = atomic_cmpxchg(sum, expected, as_int(as_float(expected) + in[get_global_id(0)]));
    } while (seen != expected);
}

kernel void hand_on(global int *sums, global int *in) {
    local int cell;
    if (get_local_id(0) == 0) cell = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&sums[get_group_id(0)], atomic_xchg(&cell, in[get_global_id(0)]));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) atomic_add(&sums[get_group_id(0)], cell);
}

kernel void swap_floats(global float *a, global float *b) {
    local float held[16];
    size_t i = get_global_id(0), me = get_local_id(0);
    held[me] = b[i];
    atomic_xchg(&held[me], atomic_xchg(&a[i], atomic_xchg(&held[me], 0.0f)));
    b[i] = held[me];
}
