/*!
# OpenCL C 6.15.12.8: the atom_ spellings that the extensions of OpenCL 1.0 gave to the 32-bit functions.
[config]
name: The atom_ functions on 32 bits
require_device_extensions: cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics \
                           cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics

[test]
name: each returns what the one before it stored
arg_in:  cell buffer int[] 12
arg_in:  ten int 10
arg_out: global_old buffer int[] 12 22 23 10 9 11 10 0 -1 10 10 -10
arg_out: local_old buffer int[] 12 22 23 10 9 11 10 0 -1 10 10 -10
!*/

#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable

#define CHAIN(old, cell)                     \
    old[0] = atom_add(cell, ten);            \
    old[1] = atom_inc(cell);                 \
    old[2] = atom_min(cell, ten);            \
    old[3] = atom_dec(cell);                 \
    old[4] = atom_or(cell, ten);             \
    old[5] = atom_and(cell, ten);            \
    old[6] = atom_xor(cell, ten);            \
    old[7] = atom_sub(cell, 1);              \
    old[8] = atom_max(cell, ten);            \
    old[9] = atom_xchg(cell, ten);           \
    old[10] = atom_cmpxchg(cell, ten, -ten); \
    old[11] = *cell

kernel void chains(global int *cell, global int *global_old, global int *local_old, int ten) {
    local int copy[1];
    copy[0] = *cell;
    CHAIN(global_old, cell);
    CHAIN(local_old, copy);
}
