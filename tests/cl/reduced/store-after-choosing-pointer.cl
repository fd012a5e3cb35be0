/*!
# C99 6.7.3.1: restrict on a parameter says nothing of a private array.
[config]
name: Store after choosing pointer
clc_version_min: 12

[test]
name: a read through a chosen pointer sees a later store
global_size: 1
local_size: 1
arg_out: 0 buffer uint[] 0
arg_in: 1 buffer int[] 1
!*/

kernel void test(global uint *restrict out, global const int *restrict in) {
    uint a[8] = {0u, 0u, 0u, 0u, 0u, 0u, 0u, 1u};
    uint *from = in[0u] ? &a[7] : &a[0];
    a[7] = 0u;
    out[0] = *from;
}
