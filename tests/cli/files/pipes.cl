/*!
[config]
clc_version: 3.0 or 2.0

[test]
name: pass: a packet reaches a child
kernel_name: produce
arg_in:  0 pipe int[2] as channel
[launch]
kernel_name: consume
arg_in:  0 shared channel
arg_in:  1 queue
arg_out: 2 buffer int[] 7

[test]
name: fail: a new pipe is empty
kernel_name: consume
arg_in:  0 pipe int[2]
arg_in:  1 queue
arg_out: 2 buffer int[] 7
!*/

kernel void produce(write_only pipe int out) {
    int value = 7;
    write_pipe(out, &value);
}

kernel void consume(read_only pipe int in, queue_t queue, global int *out) {
    int value = 0;
    read_pipe(in, &value);
    enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ *out = value; });
}
