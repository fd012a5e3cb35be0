/*!
# OpenCL C 6.15.12.7: the functions on atomic types, with the order and the scope that every 3.0 device has.
[config]
name: Atomic types, one function at a time
clc_version: 3.0 or 2.0
types: int uint

# Every function has a cell of its own, in the order add, sub, or, xor, and, min, max, exchange, load and store.

[test]
name: global cells
kernel_name: on_global
arg_in:  0 buffer gentype[9] repeat 12
arg_in:  2 gentype 10
arg_out: 0 buffer gentype[] 22 2 14 6 8 10 12 10 10
arg_out: 1 buffer gentype[9] repeat 12

[test]
name: local cells
kernel_name: on_local
arg_in:  0 buffer gentype[9] repeat 12
arg_in:  2 gentype 10
arg_out: 0 buffer gentype[] 22 2 14 6 8 10 12 10 10
arg_out: 1 buffer gentype[9] repeat 12

[test]
name: signed addition wraps and min is signed
kernel_name: on_global
types: int
arg_in:  0 buffer gentype[9] repeat min
arg_in:  2 gentype 1
arg_out: 0 buffer gentype[] -0x7fffffff max -0x7fffffff -0x7fffffff 0 min 1 1 1
arg_out: 1 buffer gentype[9] repeat min

[test]
name: unsigned addition wraps and min is unsigned
kernel_name: on_global
types: uint
arg_in:  0 buffer gentype[9] repeat max
arg_in:  2 gentype 1
arg_out: 0 buffer gentype[] 0 0xfffffffe max 0xfffffffe 1 1 max 1 1
arg_out: 1 buffer gentype[9] repeat max
!*/

#include "c11-operations.h"
