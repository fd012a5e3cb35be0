/*!
# OpenCL C 6.15.12.6 and 6.15.12.7: atomic_double, and the atomic types that are as wide as a pointer.
[config]
name: Atomic doubles, sizes and addresses
clc_version_min: 30
require_device_extensions: cl_khr_int64_base_atomics cl_khr_int64_extended_atomics
require_device_features: fp64 int64

[test]
name: the macros are defined
kernel_name: macros
arg_out: 0 buffer int[4] repeat 1

[test]
name: a double is moved and compared whole
kernel_name: doubles
arg_in:  0 buffer double[] 0x1.0000000000001p0 -1e300
arg_in:  2 buffer double[] 1 0.1
arg_out: 0 buffer double[] 0.1 0x1.0000000000001p0
arg_out: 1 buffer double[] 0 0x1.0000000000001p0 1 -1e300

# Each result is written as its distance from the top bit, so that it is the same for pointers of 32 and 64 bits.
[test]
name: sizes and addresses carry into their top bit and compare by their sign
kernel_name: addresses
arg_in:  1 int 5
arg_out: 0 buffer long[] -2 3 3 3  -2 3 3 3  -2 3 -2 -2  -2 3 -2 -2  1
!*/

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

#define RELAXED memory_order_relaxed, memory_scope_work_group

kernel void doubles(global atomic_double *cells, global double *out, global double *in) {
    local atomic_double copy;
    double expected = in[0];
    out[0] = atomic_compare_exchange_strong_explicit(&cells[0], &expected, in[1], memory_order_relaxed, RELAXED);
    out[1] = expected;
    out[2] = atomic_compare_exchange_strong_explicit(&cells[0], &expected, in[1], memory_order_relaxed, RELAXED);
    atomic_init(&copy, in[0]);
    atomic_store_explicit(&copy, expected, RELAXED);
    out[3] = atomic_exchange_explicit(&cells[1], atomic_load_explicit(&copy, RELAXED), RELAXED);
}

#define CHAIN(T, cell, Step)                                                                     \
    atomic_init(&cell, (T)(top - 2));                                                            \
    *out++ = (ptrdiff_t)((size_t)atomic_fetch_add_explicit(&cell, (Step)step, RELAXED) - top);   \
    *out++ = (ptrdiff_t)((size_t)atomic_fetch_max_explicit(&cell, (T)(top - 2), RELAXED) - top); \
    *out++ = (ptrdiff_t)((size_t)atomic_load_explicit(&cell, RELAXED) - top);                    \
    *out++ = (ptrdiff_t)((size_t)atomic_exchange_explicit(&cell, (T)0, RELAXED) - top)

kernel void addresses(global long *out, int step) {
    local atomic_size_t size;
    local atomic_uintptr_t address;
    local atomic_ptrdiff_t distance;
    local atomic_intptr_t signed_address;
    size_t top = (size_t)1 << (8 * sizeof(size_t) - 1);
    CHAIN(size_t, size, size_t);
    CHAIN(uintptr_t, address, ptrdiff_t);
    CHAIN(ptrdiff_t, distance, ptrdiff_t);
    CHAIN(intptr_t, signed_address, ptrdiff_t);
    *out = sizeof size == sizeof(size_t) && sizeof address == sizeof(uintptr_t);
}

kernel void macros(global int *out) {
#ifdef cl_khr_int64_base_atomics
    out[0] = 1;
#endif
#ifdef cl_khr_int64_extended_atomics
    out[1] = 1;
#endif
#if __opencl_c_fp64 >= 1
    out[2] = 1;
#endif
#if __opencl_c_int64 >= 1
    out[3] = 1;
#endif
}
