/*!
# OpenCL C 6.15.12.7: compare-exchange and atomic_float, relaxed and within one work-group.
[config]
name: Compare-exchange on atomic types
clc_version: 3.0 or 2.0

[test]
name: a strong exchange stores on a match and reports a mismatch
kernel_name: strong
global_size: 2
arg_in:  0 buffer int[] 5 6
arg_in:  1 buffer int[] 5 5
arg_out: 0 buffer int[] 70 6
arg_out: 1 buffer int[] 5 6
arg_out: 2 buffer int[] 1 0

[test]
name: a loop of weak exchanges loses no update
kernel_name: weak
global_size: 16
local_size: 16
arg_in:  0 buffer uint[] 1
arg_in:  1 buffer uint[] series 3 2
arg_out: 0 buffer uint[] 3224426817

[test]
name: floats are loaded and stored and exchanged
kernel_name: floats
arg_in:  0 buffer float[] 1.5 -2.25
arg_out: 0 buffer float[] -2.25 1.5
!*/

#define RELAXED memory_order_relaxed, memory_scope_work_group

kernel void strong(global atomic_int *cells, global int *expected, global int *stored) {
    size_t i = get_global_id(0);
    int value = expected[i];
    stored[i] = atomic_compare_exchange_strong_explicit(&cells[i], &value, 70, memory_order_relaxed, RELAXED);
    expected[i] = value;
}

kernel void weak(global atomic_uint *product, global uint *in) {
    uint seen = atomic_load_explicit(product, RELAXED), factor = in[get_global_id(0)];
    while (!atomic_compare_exchange_weak_explicit(product, &seen, seen * factor, memory_order_relaxed, RELAXED)) {
    }
}

kernel void floats(global atomic_float *cells) {
    float first = atomic_load_explicit(&cells[0], RELAXED);
    atomic_store_explicit(&cells[0], atomic_exchange_explicit(&cells[1], first, RELAXED), RELAXED);
}
