/*!
# OpenCL C 6.15.12.9: the 64-bit functions carry, borrow and compare across both halves.
[config]
name: The 64-bit atomic functions, one at a time
clc_version_min: 11
require_device_extensions: cl_khr_int64_base_atomics cl_khr_int64_extended_atomics
types: long ulong

# Every function has a cell of its own, in the order add, sub, xchg, inc, dec, min, max, and, or, xor, and then
# a cmpxchg that matches and one that differs in the high half only.

[test]
name: global cells
kernel_name: on_global
arg_in:  0 buffer gentype[12] repeat 0x2ffffffff
arg_in:  2 gentype 0x100000001
arg_out: 0 buffer gentype[] \
    0x400000000 0x1fffffffe 0x100000001 0x300000000 0x2fffffffe 0x100000001 \
    0x2ffffffff           1 0x3ffffffff 0x3fffffffe 0x100000001 0x2ffffffff
arg_out: 1 buffer gentype[12] repeat 0x2ffffffff

[test]
name: local cells
kernel_name: on_local
arg_in:  0 buffer gentype[12] repeat 0x2ffffffff
arg_in:  2 gentype 0x100000001
arg_out: 0 buffer gentype[] \
    0x400000000 0x1fffffffe 0x100000001 0x300000000 0x2fffffffe 0x100000001 \
    0x2ffffffff           1 0x3ffffffff 0x3fffffffe 0x100000001 0x2ffffffff
arg_out: 1 buffer gentype[12] repeat 0x2ffffffff

[test]
name: min and max compare as signed
kernel_name: on_global
types: long
arg_in:  0 buffer gentype[12] repeat 0
arg_in:  2 gentype -2
arg_out: 0 buffer gentype[] -2 2 -2 1 -1 -2 0 0 -2 -2 0 0
arg_out: 1 buffer gentype[12] repeat 0

[test]
name: min and max compare as unsigned
kernel_name: on_global
types: ulong
arg_in:  0 buffer gentype[12] repeat 0
arg_in:  2 gentype -2
arg_out: 0 buffer gentype[] -2 2 -2 1 -1 0 -2 0 -2 -2 0 0
arg_out: 1 buffer gentype[12] repeat 0
!*/

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

#define APPLY_EACH(cell)                                                \
    old[0] = atom_add(&cell[0], operand);                               \
    old[1] = atom_sub(&cell[1], operand);                               \
    old[2] = atom_xchg(&cell[2], operand);                              \
    old[3] = atom_inc(&cell[3]);                                        \
    old[4] = atom_dec(&cell[4]);                                        \
    old[5] = atom_min(&cell[5], operand);                               \
    old[6] = atom_max(&cell[6], operand);                               \
    old[7] = atom_and(&cell[7], operand);                               \
    old[8] = atom_or(&cell[8], operand);                                \
    old[9] = atom_xor(&cell[9], operand);                               \
    old[10] = atom_cmpxchg(&cell[10], (gentype)0x2ffffffff, operand);   \
    old[11] = atom_cmpxchg(&cell[11], (gentype)0x3ffffffff, operand)

kernel void on_global(global gentype *cells, global gentype *old, gentype operand) {
    APPLY_EACH(cells);
}

kernel void on_local(global gentype *cells, global gentype *old, gentype operand) {
    local gentype copies[12];
    for (int i = 0; i < 12; i++) copies[i] = cells[i];
    APPLY_EACH(copies);
    for (int i = 0; i < 12; i++) cells[i] = copies[i];
}
