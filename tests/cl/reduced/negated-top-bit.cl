/*!
# OpenCL C 6.5 and C99 6.2.5: unsigned negation wraps around.
[config]
name: Negated top bit
clc_version_min: 12

[test]
name: the negation of 2 to the 31 keeps its top bit
global_size: 1
local_size: 1
arg_out: 0 buffer int[] -1
arg_in: 1 buffer uint[] 2147483648
!*/

kernel void test(global int *out, global const uint *in) {
    out[0] = as_int(-in[0u]) >> 31;
}
