// OpenCL C 6.11 and C99 6.7.3: const, restrict and volatile.

/*!
[config]
name: Qualified pointers

[test]
name: restrict pointers to separate buffers
kernel_name: separate
arg_in:  0 buffer int[8] series 0 10
arg_in:  1 buffer int[8] series 1 1
arg_out: 0 buffer int[] series 1 11

[test]
name: pointers made from one restrict pointer still alias
kernel_name: derived
arg_in:  0 buffer int[] 0 0
arg_in:  1 buffer int[] 0
arg_out: 0 buffer int[] 2 2

[test]
name: volatile objects keep their values in every space
kernel_name: keep
arg_in:  0 buffer int[] 3
arg_out: 0 buffer int[] 18
!*/

kernel void separate(global int *restrict sum, global const int *const restrict step) {
    for (int k = 0; k < 8; k++)
        sum[k] += step[k];
}

kernel void derived(global int *restrict data, global const int *restrict offset) {
    global int *same = data + *offset;
    *data = 1;
    *same = 2;
    data[1] = *data;
}

kernel void keep(volatile global int *data) {
    volatile local int shared;
    volatile int own = *data;
    shared = own + own;
    own = shared + *data;
    *data = own;
    *data += own;
}
