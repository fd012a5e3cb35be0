/*!
# OpenCL C 6.14: blocks that are called where they are made, which needs no queue on the device.
[config]
name: Calling blocks
clc_version_min: 30
require_device_features: device_enqueue

[test]
name: the macro is defined
kernel_name: macros
arg_out: 0 buffer int[1] repeat 1

[test]
name: a variable is captured when the literal is evaluated
kernel_name: capture
global_size: 8
local_size: 8
arg_in:  in  buffer int[] series 3 2
arg_out: out buffer int4[] = (int4)(in * 10, in + 100, in + 1, in + 7)

[test]
name: blocks nest and may stand at program scope
kernel_name: scopes
global_size: 8
local_size: 8
arg_in:  in  buffer int[] series 3 2
arg_out: out buffer int4[] = (int4)(in * in, in + 30, in > 8 ? 8 : in, in * 3 / 2)
!*/

typedef struct { int first, second; } pair;

/* A scalar and a struct are copied. What a captured pointer points at is not. */
kernel void capture(global int4 *out, global int *in) {
    int value = in[get_global_id(0)], cell = value, *pointer = &cell;
    pair both = {value, 1};
    int (^times)(int) = ^(int factor) { return value * factor; };
    int (^through)(void) = ^{ return *pointer; };
    int (^total)(void) = ^{ return both.first + both.second; };
    void (^add)(int) = ^(int step) { *pointer += step; };
    value = both.first = -1;
    cell += 100;
    int seen = through();
    add(-93);
    out[get_global_id(0)] = (int4)(times(10), seen, total(), cell);
}

int (^square)(int) = ^(int x) { return x * x; };
typedef float (^scaler)(float);

kernel void scopes(global int4 *out, global int *in) {
    int value = in[get_global_id(0)];
    int (^outer)(int) = ^(int a) {
        int (^inner)(int) = ^(int b) { return value + a + b; };
        return inner(20);
    };
    int (^limited)(void) = ^{
        for (int i = 0; i < 8; i++)
            if (i == value) return i;
        return 8;
    };
    scaler half_more = ^float(float x) { return x * 1.5f; };
    out[get_global_id(0)] = (int4)(square(value), outer(10), limited(), (int)half_more(value));
}

kernel void macros(global int *out) {
#if __opencl_c_device_enqueue >= 1
    out[0] = 1;
#endif
}
