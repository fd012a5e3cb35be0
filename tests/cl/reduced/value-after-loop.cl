/*!
# OpenCL C 6.5 and C99 6.8.5: a loop runs while its condition holds.
[config]
name: Value after loop
clc_version_min: 12

[test]
name: a variable keeps the counter of the last trip
global_size: 1
local_size: 1
arg_out: 0 buffer ulong[] 3
arg_in: 1 int 4
arg_in: 2 buffer int[] 1 1
!*/

kernel void test(global ulong *out, int n, global const int *in) {
    int i = 7;
    for (; i >= 0UL; i--) {
        if (in[1]) break;
    }
    ulong total = 0UL;
    for (int i2 = 0; i2 < n; i2++) total = i2;
    out[0] = total;
}
