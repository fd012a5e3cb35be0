// A whole program: the sum of two arrays, on a range that is rounded up to whole groups (OpenCL C 6.15.1).

/*!
[config]
name: Guarded vector add
local_size: 16

[test]
name: the tail keeps its marker
global_size: 16
arg_in:  sum buffer uint[] repeat 0xdeadbeef
arg_in:  a buffer uint[11] series 1 1
arg_in:  b buffer uint[11] series 100 100
arg_in:  count uint 11
arg_out: sum buffer uint[] = i < 11 ? a[i] + b[i] : 0xdeadbeef

[test]
name: the last group is partly idle
global_size: 1008
arg_in:  a buffer uint[1000] series 0 3
arg_in:  b buffer uint[1000] series 7 2
arg_in:  count uint 1000
arg_out: sum buffer uint[1000] series 7 5

[test]
name: whole groups are idle
global_size: 64
arg_in:  a buffer uint[] 40
arg_in:  b buffer uint[] 2
arg_in:  count uint 1
arg_out: sum buffer uint[] 42
!*/

kernel void add(global uint *sum, global const uint *a, global const uint *b, uint count) {
    size_t i = get_global_id(0);
    if (i < count)
        sum[i] = a[i] + b[i];
}
