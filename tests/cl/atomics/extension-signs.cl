/*!
# OpenCL C 6.15.12.8: the atom_ functions on operands with the top bit set, and from many work-items.
[config]
name: The atom_ functions on signed and unsigned cells
require_device_extensions: cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics \
                           cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics

[test]
name: the macros are defined
kernel_name: macros
arg_out: 0 buffer int[4] repeat 1

# The output is what each call of CHAIN returns, for a global cell and then for a local one.

[test]
name: uint compares as unsigned
kernel_name: on_uint
arg_in:  0 buffer uint[] 0x90000014
arg_in:  2 uint 0x30000022
arg_out: 1 buffer uint[26] repeat 0x90000014 0x30000022 0x60000044 0x60000045 0x50000067 0x50000067 0x50000066 \
    0x50000167 0x50000107 0x200000e5 0x30000022 0x30000022 0x7

[test]
name: int compares as signed
kernel_name: on_int
arg_in:  0 buffer uint[] 0xf0000014
arg_in:  2 uint 0x22
arg_out: 1 buffer uint[26] repeat 0xf0000014 0xf0000014 0xf0000036 0xf0000037 0xf0000015 0x22 0x21 \
    0x121 0x101 0xdf 0x22 0x22 0x7

[test]
name: no update is lost
kernel_name: contend
global_size: 256
local_size: 32
arg_in:  0 buffer uint[6] repeat 0
arg_out: 0 buffer uint[6] repeat 32640 256 255
!*/

#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable

#define CHAIN(T, old, cell)                       \
    old[0] = atom_min(cell, operand);             \
    old[1] = atom_add(cell, operand);             \
    old[2] = atom_inc(cell);                      \
    old[3] = atom_xor(cell, operand);             \
    old[4] = atom_max(cell, operand);             \
    old[5] = atom_dec(cell);                      \
    old[6] = atom_or(cell, (T)0x101);             \
    old[7] = atom_and(cell, (T)0xff00ff0f);       \
    old[8] = atom_sub(cell, operand);             \
    old[9] = atom_xchg(cell, operand);            \
    old[10] = atom_cmpxchg(cell, ~operand, (T)6); \
    old[11] = atom_cmpxchg(cell, operand, (T)7);  \
    old[12] = *cell

kernel void on_uint(global uint *cell, global uint *old, uint operand) {
    local uint copy[1];
    copy[0] = *cell;
    CHAIN(uint, old, cell);
    CHAIN(uint, (old + 13), copy);
}

kernel void on_int(global int *cell, global int *old, int operand) {
    local int copy[1];
    copy[0] = *cell;
    CHAIN(int, old, cell);
    CHAIN(int, (old + 13), copy);
}

kernel void contend(global uint *cells) {
    local uint parts[3];
    uint me = get_global_id(0);
    if (get_local_id(0) < 3) parts[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atom_add(&cells[0], me);
    atom_inc(&cells[1]);
    atom_max(&cells[2], me);
    atom_add(&parts[0], me);
    atom_inc(&parts[1]);
    atom_max(&parts[2], me);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) != 0) return;
    atom_add(&cells[3], parts[0]);
    atom_add(&cells[4], parts[1]);
    atom_max(&cells[5], parts[2]);
}

kernel void macros(global int *out) {
#ifdef cl_khr_global_int32_base_atomics
    out[0] = 1;
#endif
#ifdef cl_khr_global_int32_extended_atomics
    out[1] = 1;
#endif
#ifdef cl_khr_local_int32_base_atomics
    out[2] = 1;
#endif
#ifdef cl_khr_local_int32_extended_atomics
    out[3] = 1;
#endif
}
