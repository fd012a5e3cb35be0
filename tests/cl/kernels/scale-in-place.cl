// A whole program: a buffer that is both input and output (OpenCL C 6.5.15 and 6.15.1).

/*!
[config]
name: Scaling in place
global_size: 256
local_size: 32

[test]
name: by the id
kernel_name: by_id
arg_in:  0 buffer int[] repeat -3
arg_out: 0 buffer int[] series 0 -3

[test]
name: by a constant
kernel_name: by_factor
arg_in:  0 buffer float[] series -8 0.25
arg_in:  1 float 1.5
arg_out: 0 buffer float[] series -12 0.375

[test]
name: each launch sees what the last one stored
kernel_name: by_factor
launch_count: 10
arg_in:  0 buffer float[] series 1 1
arg_in:  1 float 2
arg_out: 0 buffer float[] series 1024 1024

[test]
name: a second kernel continues on the same buffer
kernel_name: by_id
arg_in:  0 buffer int[] repeat 2 as data
arg_out: 0 buffer int[] series 0 2

[launch]
kernel_name: by_two
arg_in:  0 shared data
arg_out: 0 buffer int[256] series 0 4
!*/

kernel void by_id(global int *data) { data[get_global_id(0)] *= (int)get_global_id(0); }

kernel void by_two(global int *data) { data[get_global_id(0)] *= 2; }

kernel void by_factor(global float *data, float factor) { data[get_global_id(0)] *= factor; }
