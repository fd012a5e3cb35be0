/*!
# OpenCL C 6.5 and C99 6.8.4: the else branch runs if the condition is zero.
[config]
name: Choice in loop
clc_version_min: 12

[test]
name: a counter is taken only on that branch
global_size: 10
local_size: 10
arg_in: 0 int 1
arg_out: 1 buffer uint[] 0 30120 0 0 0 0 0 30120 0 0
arg_in: 2 buffer int[] 0 1 0 0 0 0 0 1 0 0
!*/

kernel void test(int n, global uint *out, global const int *in) {
    int id = get_global_id(0);
    uint sum = 0u;
    for (int i = 0; i < n; i++) {
        int v = 30120;
        uint sum2 = 0u;
        if (in[id]) {}
        else v = i;
        sum2 = v;
        sum ^= sum2;
    }
    out[id] = sum;
}
