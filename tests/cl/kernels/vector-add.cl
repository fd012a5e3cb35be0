// A whole program: the sum of two arrays, on a range that is rounded up to whole groups (OpenCL C 6.15.1).

/*!
[config]
name: Guarded vector add
local_size: 16

[test]
name: the tail keeps its marker
global_size: 16
arg_in:  0 buffer uint[] repeat 0xdeadbeef
arg_in:  1 buffer uint[11] series 1 1
arg_in:  2 buffer uint[11] series 100 100
arg_in:  3 uint 11
arg_out: 0 buffer uint[] 101 202 303 404 505 606 707 808 909 1010 1111 \
    0xdeadbeef 0xdeadbeef 0xdeadbeef 0xdeadbeef 0xdeadbeef

[test]
name: the last group is partly idle
global_size: 1008
arg_in:  1 buffer uint[1000] series 0 3
arg_in:  2 buffer uint[1000] series 7 2
arg_in:  3 uint 1000
arg_out: 0 buffer uint[1000] series 7 5

[test]
name: whole groups are idle
global_size: 64
arg_in:  1 buffer uint[] 40
arg_in:  2 buffer uint[] 2
arg_in:  3 uint 1
arg_out: 0 buffer uint[] 42
!*/

kernel void add(global uint *sum, global const uint *a, global const uint *b, uint count) {
    size_t i = get_global_id(0);
    if (i < count)
        sum[i] = a[i] + b[i];
}
