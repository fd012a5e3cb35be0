/*!
# cl_ext_float_atomics: sums, differences, least and greatest values of atomic_float, in global and local memory.
[config]
name: Atomic arithmetic on float
clc_version_min: 30
require_device_extensions: cl_ext_float_atomics
require_device_features: atomic_order_seq_cst atomic_scope_device \
    ext_fp32_global_atomic_add ext_fp32_local_atomic_add \
    ext_fp32_global_atomic_min_max ext_fp32_local_atomic_min_max
types: float

[test]
name: the macros are defined
kernel_name: macros
arg_out: 0 buffer int[5] repeat 1

[test]
name: each function stores its result and returns the old value
kernel_name: modify
arg_in:  0 buffer gentype[24] repeat 6.5 6.5 -1.5 -3.5
arg_in:  2 buffer gentype[] -2.25
arg_out: 0 buffer gentype[24] repeat 4.25 8.75 -2.25 -2.25
arg_out: 1 buffer gentype[24] repeat 6.5 6.5 -1.5 -3.5
[launch]
arg_in:  0 buffer gentype[24] repeat -1 -1 -3.5 7
arg_in:  2 buffer gentype[] 0.5
arg_out: 0 buffer gentype[24] repeat -0.5 -1.5 -3.5 7
arg_out: 1 buffer gentype[24] repeat -1 -1 -3.5 7

[test]
name: min and max pass over a quiet NaN
kernel_name: modify
arg_in:  0 buffer gentype[24] repeat nan
arg_in:  2 buffer gentype[] 2
arg_out: 0 buffer gentype[24] repeat nan nan 2 2
arg_out: 1 buffer gentype[24] repeat nan
[launch]
arg_in:  0 buffer gentype[24] repeat 3
arg_in:  2 buffer gentype[] nan
arg_out: 0 buffer gentype[24] repeat nan nan 3 3
arg_out: 1 buffer gentype[24] repeat 3

# Each partial sum is a whole number below 2048, so the order does not matter even for half.
[test]
name: no update is lost
kernel_name: contend
global_size: 256
local_size: 32
arg_in:  0 buffer gentype[8] repeat 0
arg_in:  1 buffer gentype[] = i == 77 ? -40 : i == 201 ? 90 : 1 + i % 2
arg_out: 0 buffer gentype[8] repeat 430 -430 -40 90

[test]
name: loads and stores and exchanges leave the neighbours alone
kernel_name: move
arg_in:  0 buffer gentype[] 7 8 9
arg_in:  2 buffer gentype[] 1.5 -2 3 -4.25 5 6
arg_out: 0 buffer gentype[] 7 6 9
arg_out: 1 buffer gentype[14] repeat 1.5 1.5 -2 3 -4.25 5 6
!*/

#include "float.h"

kernel void macros(global int *out) {
#ifdef cl_ext_float_atomics
    out[0] = 1;
#endif
#if __opencl_c_ext_fp32_global_atomic_add >= 1
    out[1] = 1;
#endif
#if __opencl_c_ext_fp32_local_atomic_add >= 1
    out[2] = 1;
#endif
#if __opencl_c_ext_fp32_global_atomic_min_max >= 1
    out[3] = 1;
#endif
#if __opencl_c_ext_fp32_local_atomic_min_max >= 1
    out[4] = 1;
#endif
}
