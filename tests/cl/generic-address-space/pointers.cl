/*!
# OpenCL C 6.7.5 and 6.7.9: a pointer with no address space can point into global, local or private memory.
[config]
name: Generic pointers
clc_version: 3.0 or 2.0
require_device_features: generic_address_space
global_size: 6
local_size: 6

[test]
name: one function serves all three spaces
kernel_name: one_function
arg_in:  in buffer int[] series 1 1
arg_out: out buffer int3[] = 3 * (in + 10 * lane)

[test]
name: neighbours store through pointers into different spaces
kernel_name: chosen
arg_in:  cells buffer int[] 0 1 2 2 0 1
arg_out: out buffer int3[] 77 1 2  0 77 2  0 1 77  0 1 77  77 1 2  0 77 2

[test]
name: a linked list runs through all three spaces
kernel_name: list
arg_in:  storage buffer ulong[12] repeat 0
arg_in:  in buffer int[] series 1 1
arg_out: out buffer int[] 123 234 345 456 567 678

[test]
name: arithmetic and casts keep the space
kernel_name: arithmetic
arg_in:  in buffer int[] series 10 10
arg_out: out buffer int3[] 60 5 1  50 4 1  40 3 1  30 2 1  20 1 1  10 0 1

[test]
name: built-in functions take generic pointers
kernel_name: built_ins
arg_in:  in buffer float[] series 1.25 1
arg_out: out buffer float2[] 1 0.25  2 0.25  3 0.25  4 0.25  5 0.25  6 0.25
!*/

__attribute__((noinline)) void triple(int *value) { *value *= 3; }

kernel void one_function(global int3 *out, global int *in) {
    local int shared[6];
    size_t me = get_local_id(0);
    int own = in[me] + 20;
    shared[me] = in[me] + 10;
    triple(&in[me]);
    triple(&shared[me]);
    triple(&own);
    out[me] = (int3)(in[me], shared[me], own);
}

kernel void chosen(global int3 *out, global int *cells) {
    local int shared[6];
    int me = get_local_id(0), choice = cells[me], own = 2;
    cells[me] = 0;
    shared[me] = 1;
    int *places[3] = {&cells[me], &shared[me], &own};
    *places[choice] = 77;
    out[me] = (int3)(cells[me], shared[me], own);
}

typedef struct node { struct node *next; int digit; } node;

kernel void list(global int *out, global ulong *storage, global int *in) {
    local node middle[6];
    int me = get_local_id(0), number = 0;
    global node *last = (global node *)storage + me;
    *last = (node){NULL, in[me] + 2};
    middle[me] = (node){last, in[me] + 1};
    node first = {&middle[me], in[me]};
    for (node *at = &first; at; at = at->next) number = 10 * number + at->digit;
    out[me] = number;
}

kernel void arithmetic(global int3 *out, global int *in) {
    local int shared[6];
    int me = get_local_id(0);
    shared[me] = in[me];
    barrier(CLK_LOCAL_MEM_FENCE);
    int *start = shared;
    void *end = start + 6;
    int *opposite = (int *)end - 1 - me;
    out[me] = (int3)(*(local int *)opposite, (int)(opposite - start), opposite == &shared[5 - me]);
}

kernel void built_ins(global float2 *out, global float *in) {
    local float shared[12];
    size_t me = get_local_id(0);
    float own[2], *pair = me & 1 ? (float *)own : (float *)&shared[2 * me];
    pair[1] = fract(in[me], pair);
    out[me] = vload2(0, pair);
}
