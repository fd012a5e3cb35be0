// OpenCL C 6.13.5: an unrolled loop makes the same trips.

/*!
[config]
name: Unrolling hints
clc_version: 3.0 or 2.0
kernel_name: sums
# Each loop adds the numbers from 1 to the input.

[test]
name: a trip count that the factor does not divide
arg_in:  1 buffer int[] 7
arg_out: 0 buffer int[] 28 28 28

[test]
name: a trip count below the factor
arg_in:  1 buffer int[] 1
arg_out: 0 buffer int[] 1 1 1
!*/

kernel void sums(global int *out, global const int *in) {
    int count = *in, k;
    out[0] = out[1] = out[2] = 0;

    __attribute__((opencl_unroll_hint(4)))
    for (k = 1; k <= count; k++)
        out[0] += k;

    k = count;
    __attribute__((opencl_unroll_hint))
    while (k > 0)
        out[1] += k--;

    __attribute__((opencl_unroll_hint(1)))
    do
        out[2] += ++k;
    while (k < count);
}
