/*!
[config]
kernel_name: copy
struct: mixed char float3 short[2] long
struct: tight packed char int
struct: outer uchar tight[2]

[test]
name: pass: sized local memory
kernel_name: reverse
global_size: 64
local_size: 64
arg_in:  0 buffer int[64] series 0 1
arg_in:  1 local int[64]
arg_out: 0 buffer int[64] series 63 -1

[test]
name: fail: sized local memory
kernel_name: reverse
global_size: 64
local_size: 64
arg_in:  0 buffer int[64] series 0 1
arg_in:  1 local int[64]
arg_out: 0 buffer int[64] series 0 1

[test]
name: skip: more local memory than any device has
kernel_name: reverse
arg_in:  1 local int[1000000000]
arg_out: 0 buffer int[1] 0

[test]
name: pass: structs by value and in buffers
kernel_name: structs
arg_in:  1 mixed -1  1 2 3  4 5  6
arg_in:  2 buffer outer[2] 0 0 0 0 0  1  2 30  4 500
arg_out: 0 buffer mixed[2] -1 1 2 3 4 5 6  1 2 4 6 2 4 530

[test]
name: fail: structs by value and in buffers
kernel_name: structs
arg_in:  1 mixed -1  1 2 3  4 5  6
arg_in:  2 buffer outer[2] 0 0 0 0 0  1  2 30  4 500
arg_out: 0 buffer mixed[2] -1 1 2 3 4 5 6  1 2 4 6 2 5 530

[test]
name: pass: raw bytes by value
kernel_name: store
arg_in:  1 bytes[4] 7856 3412
arg_out: 0 buffer uint[1] 0x12345678

[test]
name: fail: raw bytes by value
kernel_name: store
arg_in:  1 bytes[4] 7856 3412
arg_out: 0 buffer uint[1] 0x78563412

[test]
name: pass: raw bytes in buffers
global_size: 2
arg_in:  1 buffer bytes[8] repeat 01ff
arg_out: 0 buffer bytes[8] 01ff__ff 01ff01__

[test]
name: fail: raw bytes in buffers
global_size: 2
arg_in:  1 buffer bytes[8] repeat 01ff
arg_out: 0 buffer bytes[8] 01ff__ff 01ff02__

[test]
name: pass: any value
global_size: 2
arg_in:  1 buffer int[2] 1 2
arg_out: 0 buffer int[3] _ 2 _

[test]
name: fail: any value
global_size: 2
arg_in:  1 buffer int[2] 1 2
arg_out: 0 buffer int[3] _ 3 _

[test]
name: pass: a series of integers
global_size: 3
arg_in:  1 buffer int[3] series 5 -4
arg_out: 0 buffer int[3] 5 1 -3

[test]
name: fail: a series of integers
global_size: 3
arg_in:  1 buffer int[3] series 5 -4
arg_out: 0 buffer int[3] series 5 4

[test]
name: pass: a series of floats
global_size: 3
arg_in:  1 buffer float[3] series 1 0.25
arg_out: 0 buffer float[3] 1 1.25 1.5

[test]
name: fail: a series of floats
global_size: 3
arg_in:  1 buffer float[3] series 1 0.25
arg_out: 0 buffer float[3] series 1 0.5

[test]
name: pass: seeded data
global_size: 100
arg_in:  1 buffer float[100] random seed 7
arg_out: 0 buffer float[100] random seed 7 exact

[test]
name: fail: seeded data
global_size: 100
arg_in:  1 buffer float[100] random seed 7
arg_out: 0 buffer float[100] random seed 8 exact

[test]
name: pass: seeded data is SplitMix64
global_size: 3
arg_in:  1 buffer uint[3] random seed 7
arg_out: 0 buffer uint[3] 0x59320dd7 0xf43c661c 0xbab12a02

[test]
name: pass: a range
global_size: 100
arg_in:  1 buffer int[100] random seed 7 range -5 5
arg_out: 0 buffer int[100] repeat 0 tolerance 5

[test]
name: fail: a range
global_size: 100
arg_in:  1 buffer int[100] random seed 7 range -5 5
arg_out: 0 buffer int[100] repeat 0 tolerance 4

[test]
name: pass: the sign of zero
arg_in:  1 buffer float[1] -0.0
arg_out: 0 buffer float[1] -0.0 exact

[test]
name: fail: the sign of zero
arg_in:  1 buffer float[1] -0.0
arg_out: 0 buffer float[1] 0.0 exact

[test]
name: pass: a choice of answers
global_size: 2
arg_in:  1 buffer float[2] 0x1p-140 0
arg_out: 0 buffer float[2] repeat 0x1p-140|0

[test]
name: fail: a choice of answers
global_size: 2
arg_in:  1 buffer float[2] 0x1p-140 0
arg_out: 0 buffer float[2] repeat 0x1p-141|0

[test]
name: pass: launches that share buffers
global_size: 2
arg_in:  1 buffer int[2] 1 2
arg_in:  0 buffer int[2] 0 0 as sums
[launch]
kernel_name: increment
launch_count: 10
arg_in:  0 shared sums
[launch]
arg_in:  1 shared sums
arg_out: 0 buffer int[2] 11 12

[test]
name: fail: launches that share buffers
global_size: 2
arg_in:  1 buffer int[2] 1 2
arg_in:  0 buffer int[2] 0 0 as sums
[launch]
kernel_name: increment
launch_count: 10
arg_in:  0 shared sums
[launch]
arg_in:  1 shared sums
arg_out: 0 buffer int[2] 2 3

[test]
name: fail: a wrong result between launches
kernel_name: increment
arg_in:  0 buffer int[1] 0 as count
arg_out: 0 buffer int[1] 2
[launch]
arg_in:  0 shared count
arg_out: 0 buffer int[1] 2

[test]
name: pass: groups of the given size
kernel_name: increment
group_count: 3
local_size: 2
arg_in:  0 buffer int[8] repeat 0
arg_out: 0 buffer int[8] 1 1 1 1 1 1 0 0

[test]
name: fail: groups of the given size
kernel_name: increment
group_count: 3
local_size: 2
arg_in:  0 buffer int[8] repeat 0
arg_out: 0 buffer int[8] 1 1 1 0 0 0 0 0

[test]
name: pass: groups of the required size
kernel_name: in_pairs
group_count: 2
arg_out: 0 buffer int[4] 0 0 1 1

[test]
name: fail: groups of the required size
kernel_name: in_pairs
group_count: 2
arg_out: 0 buffer int[4] 0 1 2 3
!*/

typedef struct { char c; float3 v; short s[2]; long l; } mixed;
typedef struct __attribute__((packed)) { char c; int i; } tight;
typedef struct { uchar u; tight t[2]; } outer;

kernel void copy(global uint *out, global uint *in) {
    out[get_global_id(0)] = in[get_global_id(0)];
}

kernel void store(global uint *out, uint value) {
    *out = value;
}

kernel void increment(global int *data) {
    data[get_global_id(0)]++;
}

kernel void reverse(global int *data, local int *scratch) {
    scratch[get_local_id(0)] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = scratch[get_local_size(0) - 1 - get_local_id(0)];
}

kernel void structs(global mixed *out, mixed given, global outer *in) {
    out[0] = given;
    out[1].c = in[1].u;
    out[1].v = given.v * 2;
    out[1].s[0] = in[1].t[0].c;
    out[1].s[1] = in[1].t[1].c;
    out[1].l = in[1].t[0].i + in[1].t[1].i;
}

kernel __attribute__((reqd_work_group_size(2, 1, 1))) void in_pairs(global int *out) {
    out[get_global_id(0)] = get_group_id(0);
}
