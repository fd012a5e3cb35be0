// The option -cl-opt-disable of clBuildProgram.

/*!
[config]
name: No optimisation
build_options: -cl-opt-disable

[test]
name: calls, loops and private arrays still work
global_size: 4
local_size: 2
arg_in:  1 buffer int[] 0 1 4 7
arg_out: 0 buffer int[] 0 1 10 28
!*/

void fill(int *sums, int count) {
    sums[0] = 0;
    for (int k = 1; k < count; k++)
        sums[k] = sums[k - 1] + k;
}

kernel void triangle(global int *out, global const int *in) {
    int sums[8];
    fill(sums, 8);
    out[get_global_id(0)] = sums[in[get_global_id(0)]];
}
