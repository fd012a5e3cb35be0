/*!
# OpenCL C 6.15.18: a pipe hands packets from one kernel to a later one, in the order that a work-item wrote them.
[config]
name: Writing and reading packets
clc_version: 3.0 or 2.0
require_device_features: pipes
struct: record char int2 short

[test]
name: packets come out in order
types: uchar int float
widths: 1 3 16
kernel_name: produce
arg_in:  0 pipe gentype[8] as channel
arg_in:  1 buffer gentype[5] series 3 1
arg_in:  3 int 5
arg_out: 2 buffer int[5] repeat 0
[launch]
kernel_name: consume
arg_in:  0 shared channel
arg_in:  3 int 5
arg_out: 1 buffer gentype[5] series 3 1
arg_out: 2 buffer int[5] repeat 0

[test]
name: a full pipe refuses a packet and an empty one gives none
kernel_name: produce
arg_in:  0 pipe int[3] as channel
arg_in:  1 buffer int[] 7 8 9 10
arg_in:  3 int 4
arg_out: 2 buffer int[] 0 0 0 -1
[launch]
kernel_name: consume
arg_in:  0 shared channel
arg_in:  3 int 4
arg_out: 1 buffer int[] 7 8 9 _
arg_out: 2 buffer int[] 0 0 0 -1

[test]
name: packets go round the end
kernel_name: produce
arg_in:  0 pipe int[5] as channel
arg_in:  1 buffer int[] 1 2 3 4
arg_in:  3 int 4
arg_out: 2 buffer int[4] repeat 0
[launch]
kernel_name: consume
arg_in:  0 shared channel
arg_in:  3 int 3
arg_out: 1 buffer int[] 1 2 3
arg_out: 2 buffer int[3] repeat 0
[launch]
arg_in:  0 shared channel
arg_in:  1 buffer int[] 5 6 7 8
arg_in:  3 int 4
arg_out: 2 buffer int[4] repeat 0
[launch]
kernel_name: consume
arg_in:  0 shared channel
arg_in:  3 int 5
arg_out: 1 buffer int[] 4 5 6 7 8
arg_out: 2 buffer int[5] repeat 0

[test]
name: a pipe knows its size and how full it is
kernel_name: produce
arg_in:  0 pipe int[11] as channel
arg_in:  1 buffer int[] 1 2 3
arg_in:  3 int 3
arg_out: 2 buffer int[3] repeat 0
[launch]
kernel_name: measure
arg_in:  0 shared channel
arg_out: 1 buffer uint[] 11 3

[test]
name: a struct is a packet
kernel_name: produce_record
arg_in:  0 pipe record[2] as channel
arg_in:  1 record -1 2 3 4
[launch]
kernel_name: consume_record
arg_in:  0 shared channel
arg_out: 1 buffer record[] -1 2 3 4

[test]
name: no packet is lost among many work-items
kernel_name: produce_ids
global_size: 1000
local_size: NULL
arg_in:  0 pipe int[1000] as channel
[launch]
kernel_name: tick_off
arg_in:  0 shared channel
arg_in:  1 buffer int[] repeat 0
arg_out: 1 buffer int[] repeat 1
!*/

#ifndef gentype
#define gentype int
#endif

typedef struct { char kind; int2 place; short tag; } record;

kernel void produce(write_only pipe gentype out, global gentype *values, global int *results, int count) {
    for (int i = 0; i < count; i++)
        results[i] = max(write_pipe(out, &values[i]), -1);
}

kernel void consume(read_only pipe gentype in, global gentype *values, global int *results, int count) {
    for (int i = 0; i < count; i++)
        results[i] = max(read_pipe(in, &values[i]), -1);
}

// A pipe with no qualifier is one to read.
kernel void measure(pipe gentype in, global uint *out) {
    out[0] = get_pipe_max_packets(in);
    out[1] = get_pipe_num_packets(in);
}

kernel void produce_record(write_only pipe record out, record value) { write_pipe(out, &value); }
kernel void consume_record(read_only pipe record in, global record *out) { read_pipe(in, out); }

kernel void produce_ids(write_only pipe int out) {
    int id = get_global_id(0);
    write_pipe(out, &id);
}

kernel void tick_off(read_only pipe int in, global int *counts) {
    int id;
    if (read_pipe(in, &id) == 0)
        atomic_inc(&counts[(uint)id % get_global_size(0)]);
}
