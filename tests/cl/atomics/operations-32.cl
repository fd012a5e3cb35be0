/*!
# OpenCL C 6.15.12.8: each function stores its result and returns the value that was there before.
[config]
name: The 32-bit atomic functions, one at a time
clc_version_min: 11
types: int uint

# Every function has a cell of its own, in the order add, sub, xchg, inc, dec, min, max, and, or, xor, and then
# a cmpxchg that matches and one that does not.

[test]
name: global cells
kernel_name: on_global
arg_in:  0 buffer gentype[12] repeat 12
arg_in:  2 gentype 10
arg_out: 0 buffer gentype[] 22 2 10 13 11 10 12 8 14 6 10 12
arg_out: 1 buffer gentype[12] repeat 12

[test]
name: local cells
kernel_name: on_local
arg_in:  0 buffer gentype[12] repeat 12
arg_in:  2 gentype 10
arg_out: 0 buffer gentype[] 22 2 10 13 11 10 12 8 14 6 10 12
arg_out: 1 buffer gentype[12] repeat 12

[test]
name: min and max of global cells compare as signed
kernel_name: on_global
types: int
arg_in:  0 buffer gentype[12] repeat 12
arg_in:  2 gentype -2
arg_out: 0 buffer gentype[] 10 14 -2 13 11 -2 12 12 -2 -14 -2 12
arg_out: 1 buffer gentype[12] repeat 12

[test]
name: min and max of global cells compare as unsigned
kernel_name: on_global
types: uint
arg_in:  0 buffer gentype[12] repeat 12
arg_in:  2 gentype -2
arg_out: 0 buffer gentype[] 10 14 -2 13 11 12 -2 12 -2 -14 -2 12
arg_out: 1 buffer gentype[12] repeat 12

[test]
name: min and max of local cells compare as signed
kernel_name: on_local
types: int
arg_in:  0 buffer gentype[12] repeat 12
arg_in:  2 gentype -2
arg_out: 0 buffer gentype[] 10 14 -2 13 11 -2 12 12 -2 -14 -2 12
arg_out: 1 buffer gentype[12] repeat 12

[test]
name: min and max of local cells compare as unsigned
kernel_name: on_local
types: uint
arg_in:  0 buffer gentype[12] repeat 12
arg_in:  2 gentype -2
arg_out: 0 buffer gentype[] 10 14 -2 13 11 12 -2 12 -2 -14 -2 12
arg_out: 1 buffer gentype[12] repeat 12
!*/

#define APPLY_EACH(cell)                                \
    old[0] = atomic_add(&cell[0], operand);             \
    old[1] = atomic_sub(&cell[1], operand);             \
    old[2] = atomic_xchg(&cell[2], operand);            \
    old[3] = atomic_inc(&cell[3]);                      \
    old[4] = atomic_dec(&cell[4]);                      \
    old[5] = atomic_min(&cell[5], operand);             \
    old[6] = atomic_max(&cell[6], operand);             \
    old[7] = atomic_and(&cell[7], operand);             \
    old[8] = atomic_or(&cell[8], operand);              \
    old[9] = atomic_xor(&cell[9], operand);             \
    old[10] = atomic_cmpxchg(&cell[10], 12, operand);   \
    old[11] = atomic_cmpxchg(&cell[11], 13, operand)

kernel void on_global(global gentype *cells, global gentype *old, gentype operand) {
    APPLY_EACH(cells);
}

kernel void on_local(global gentype *cells, global gentype *old, gentype operand) {
    local gentype copies[12];
    for (int i = 0; i < 12; i++) copies[i] = cells[i];
    APPLY_EACH(copies);
    for (int i = 0; i < 12; i++) cells[i] = copies[i];
}
