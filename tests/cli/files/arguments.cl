/*!
[config]

[test]
name: pass: a null pointer
kernel_name: is_null
arg_in:  1 buffer int[1] NULL
arg_out: 0 buffer int[1] 1

[test]
name: fail: a real pointer is not null
kernel_name: is_null
arg_in:  1 buffer int[1] 0
arg_out: 0 buffer int[1] 1

[test]
name: pass: a null value is local memory
kernel_name: through_local
arg_in:  1 int2 NULL
arg_out: 0 buffer int[1] 12

[test]
name: pass: a null buffer is local memory too
kernel_name: through_local
arg_in:  1 buffer int[1] NULL
arg_out: 0 buffer int[1] 12

[test]
name: pass: half in memory rounds, overflows and keeps subnormals
kernel_name: halves
global_size: 4 0 0
arg_in:  1 buffer half[4] 0.3 1e9 0x1p-24 2049
arg_in:  2 buffer float[4] 0.3 1e9 0x1p-24 2049
arg_out: 0 buffer float[4] 0x1.334p-2 inf 0x1p-24 2048
arg_out: 3 buffer half[4] 0.3 inf 0x1p-24 2048

[test]
name: fail: a half that is one step off
kernel_name: halves
arg_in:  1 buffer half[1] 1
arg_in:  2 buffer float[1] 1
arg_out: 0 buffer float[1] 1
arg_out: 3 buffer half[1] 0x1.004p0

[test]
name: pass: a 3-vector by value, and in and out with different types
kernel_name: add3
global_size: 2 0 0
arg_in:  0 buffer uint4[2] repeat 0xffffffff
arg_in:  1 int3 1 2 3
arg_out: 0 buffer int3[2] repeat 0 1 2

[test]
name: pass: the expected failure
kernel_name: is_null
expect_test_fail: true
arg_in:  1 buffer int[1] random
arg_out: 0 buffer int[1] 1

[test]
name: fail: the expected failure does not come
kernel_name: is_null
expect_test_fail: true
arg_in:  1 buffer int[1] random
arg_out: 0 buffer int[1] 0

[test]
name: fail: an API error is not the expected failure
kernel_name: is_null
expect_test_fail: true
arg_out: 0 buffer int[1] 1

[test]
name: skip: a local size beyond any device
kernel_name: is_null
global_size: 1000000 0 0
local_size: 1000000 0 0
arg_in:  1 buffer int[1] NULL
arg_out: 0 buffer int[1] 1
!*/

kernel void is_null(global int *out, global int *in) {
    *out = in == 0;
}

kernel void through_local(global int *out, volatile local int *scratch) {
    scratch[0] = 5;
    scratch[1] = 7;
    *out = scratch[0] + scratch[1];
}

kernel void halves(global float *widened, global half *halves, global float *floats, global half *narrowed) {
    size_t i = get_global_id(0);
    widened[i] = vload_half(i, halves);
    vstore_half(floats[i], i, narrowed);
}

kernel void add3(global int3 *data, int3 step) {
    data[get_global_id(0)] += step;
}
