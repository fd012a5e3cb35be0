/*!
# OpenCL C 6: loops that an optimiser unrolls, vectorises, or replaces with a formula.
[config]
name: Loop transformations
clc_version_min: 11
global_size: 8
local_size: 8

[test]
name: trip counts around the usual unroll factors
kernel_name: prefix
arg_in:  0 buffer int[] 0 1 3 4 7 8 17 33
arg_in:  1 buffer int[33] series 1 1
arg_out: 0 buffer int[] 0 1 6 10 28 36 153 561

[test]
name: a narrow counter wraps before it meets its bound
kernel_name: wrapping
arg_in:  0 buffer int[] 4 10 254 0 2 250 128 6
arg_out: 0 buffer int[] 0 127 1 86 43 87 22 85

[test]
name: a sum with a closed form wraps like the loop
kernel_name: cubes
arg_in:  0 buffer uint[] 0 1 2 100 362 363 364 1000
arg_out: 0 buffer uint[] 0 0 1 24502500 4269446281 21916913 69749060 392146832

[test]
name: a sum of floats keeps its order
kernel_name: ordered_sum
# With 17 work-items, one is left over however many of them a CPU driver runs in one vector.
global_size: 17
local_size: 17
arg_in:  1 buffer float[] \
    0x1p24  1 0 1 0 1 0 1 0 1 0 1 0 1 0 1  0 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1 \
    -0x1p24 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0  0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
arg_in:  2 int 64
arg_out: 0 buffer float[] repeat 0

[test]
name: a loop runs more than 65536 times
kernel_name: long_loop
global_size: 1
local_size: 1
arg_in:  0 buffer uint[] 1
arg_in:  1 int 66000
arg_out: 0 buffer uint[] 204111953
!*/

kernel void prefix(global int *data, global int *terms) {
    int sum = 0;
    for (int i = 0; i < data[get_global_id(0)]; i++) sum += terms[i];
    data[get_global_id(0)] = sum;
}

kernel void wrapping(global int *data) {
    int trips = 0;
    for (uchar i = data[get_global_id(0)]; i != 4; i += 6) trips++;
    data[get_global_id(0)] = trips;
}

kernel void cubes(global uint *data) {
    uint count = data[get_global_id(0)], sum = 0;
    for (uint i = 0; i < count; i++) sum += i * i * i;
    data[get_global_id(0)] = sum;
}

/* Each 1 is lost when it is added to 2^24, but not if the ones are added up first.
   The two large terms share a lane in vectors of any width, so all of those give 16. */
kernel void ordered_sum(global float *out, global float *terms, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++) sum += terms[i];
    out[get_global_id(0)] = sum;
}

kernel void long_loop(global uint *state, int trips) {
    uint x = *state;
    for (int i = 0; i < trips; i++) x = x * 1664525 + 1013904223;
    *state = x;
}
