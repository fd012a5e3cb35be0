// clCreateProgramWithBinary: a program's binary stands in for its source.

/*!
[config]
name: A program made from its own binary
binary_round_trip: true
build_options: -D STEP=7

[test]
name: it keeps its kernels, its constants and its options
kernel_name: look_up
global_size: 2
arg_in:  1 buffer int[] 2 0
arg_out: 0 buffer int[] 37 17 as data

[launch]
kernel_name: advance
arg_in:  0 shared data
arg_out: 0 buffer int[] 44 24
!*/

constant int table[] = {10, 20, 30};

kernel void look_up(global int *out, global const int *index) {
    out[get_global_id(0)] = table[index[get_global_id(0)]] + STEP;
}

kernel void advance(global int *data) { data[get_global_id(0)] += STEP; }
