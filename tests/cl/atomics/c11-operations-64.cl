/*!
# OpenCL C 6.15.12.6 and 6.15.12.7: atomic_long and atomic_ulong exist with both 64-bit extensions.
[config]
name: 64-bit atomic types, one function at a time
clc_version: 3.0 or 2.0
require_device_extensions: cl_khr_int64_base_atomics cl_khr_int64_extended_atomics

# Every function has a cell of its own, in the order add, sub, or, xor, and, min, max, exchange, load and store.

[test]
name: global cells
kernel_name: on_global
types: long
arg_in:  0 buffer gentype[9] repeat 0x2ffffffff
arg_in:  2 gentype 0x100000001
arg_out: 0 buffer gentype[] \
    0x400000000 0x1fffffffe 0x3ffffffff 0x3fffffffe         0x1 \
    0x100000001 0x2ffffffff 0x100000001 0x100000001
arg_out: 1 buffer gentype[9] repeat 0x2ffffffff

[test]
name: local cells
kernel_name: on_local
types: ulong
arg_in:  0 buffer gentype[9] repeat 0x2ffffffff
arg_in:  2 gentype 0x100000001
arg_out: 0 buffer gentype[] \
    0x400000000 0x1fffffffe 0x3ffffffff 0x3fffffffe         0x1 \
    0x100000001 0x2ffffffff 0x100000001 0x100000001
arg_out: 1 buffer gentype[9] repeat 0x2ffffffff
!*/

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

#include "c11-operations.h"
