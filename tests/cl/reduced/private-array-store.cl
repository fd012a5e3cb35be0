/*!
# OpenCL C 6.7.4: a private array belongs to one work-item.
[config]
name: Private array store
clc_version_min: 12

[test]
name: a store at a computed index reaches that element
global_size: 8
local_size: 8
arg_out: 0 buffer long[] 1 34 1 144115188075855873 1 -8 2 12
arg_in: 1 buffer long[] 1 2 3 4 5 6 7 8
arg_in: 2 buffer long[] 1 2 3 4 5 6 7 8
!*/

kernel void test(global long *out, global const long *in, global const long *in2) {
    int id = get_global_id(0);
    long a[8] = {1L, 34L, 1L, 0x200000000000001L, 1L, -8L, in[1], 12L};
    a[(uchar)(in2[id] == 15L)] = in[id];
    out[id] = a[id];
}
