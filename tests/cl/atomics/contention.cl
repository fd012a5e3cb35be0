/*!
# OpenCL C 6.15.12.8: no update is lost when many work-items share a cell. No result depends on their order.
[config]
name: Atomic functions under contention
clc_version_min: 11
global_size: 1024
local_size: 32

# The cells are for add, sub, inc, dec, min, max, and, or, xor. Each work-item of a group owns one bit.

[test]
name: all groups update global cells
kernel_name: on_global
arg_in:  0 buffer int[] 0 0 0 0 max min -1 0 0
arg_in:  1 buffer int[] series -300 7
arg_out: 0 buffer int[] 3359232 -3359232 1024 -1024 -300 6861 0 -1 -3072

[test]
name: each group updates its local cells
kernel_name: on_local
global_size: 64
arg_in:  0 buffer int[18] repeat 0 0 0 0 max min -1 0 0
arg_in:  1 buffer int[] series -300 7
arg_out: 0 buffer int[] -6128 6128 32 -32 -300 -83 0 -1 288  1040 -1040 32 -32 -76 141 0 -1 -32

[test]
name: inc hands out each ticket once
kernel_name: tickets
arg_in:  0 buffer uint[] 0
arg_in:  1 buffer uint[] repeat 0
arg_out: 0 buffer uint[] 1024
arg_out: 1 buffer uint[] repeat 1

[test]
name: an unsigned counter wraps
kernel_name: tickets
arg_in:  0 buffer uint[] 0xffffff00
arg_in:  1 buffer uint[] repeat 0
arg_out: 0 buffer uint[] 0x300
arg_out: 1 buffer uint[] repeat 1

[test]
name: a histogram is counted locally and merged globally
kernel_name: histogram
arg_in:  0 buffer uint[8] repeat 0
arg_in:  1 buffer uint[] series 0 1
arg_out: 0 buffer uint[] 79 314 158 158 315 0 0 0
!*/

#define APPLY_EACH(cell)                                            \
    int value = in[get_global_id(0)];                               \
    int bit = as_int(1u << get_local_id(0));                        \
    atomic_add(&cell[0], value);                                    \
    atomic_sub(&cell[1], value);                                    \
    atomic_inc(&cell[2]);                                           \
    atomic_dec(&cell[3]);                                           \
    atomic_min(&cell[4], value);                                    \
    atomic_max(&cell[5], value);                                    \
    atomic_and(&cell[6], ~bit);                                     \
    atomic_or(&cell[7], bit);                                       \
    atomic_xor(&cell[8], value)

kernel void on_global(global int *cells, global int *in) {
    APPLY_EACH(cells);
}

kernel void on_local(global int *cells, global int *in) {
    local int copies[9];
    size_t me = get_local_id(0), place = 9 * get_group_id(0) + me;
    if (me < 9) copies[me] = cells[place];
    barrier(CLK_LOCAL_MEM_FENCE);
    APPLY_EACH(copies);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < 9) cells[place] = copies[me];
}

kernel void tickets(global uint *next, global uint *holders) {
    atomic_inc(&holders[atomic_inc(next) % 1024]);
}

kernel void histogram(global uint *bins, global uint *in) {
    local uint own[8];
    uint me = get_local_id(0), value = in[get_global_id(0)];
    if (me < 8) own[me] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&own[value * value % 13 % 8]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < 8) atomic_add(&bins[me], own[me]);
}
