/*!
[config]
name: Scalar half arithmetic
require_device_extensions: cl_khr_fp16

## Addition rounds to nearest, ties to even

[test]
name: pos+pos
kernel_name: add
arg_in:  1 half 1.5
arg_in:  2 half 2.25
arg_out: 0 buffer half[] 3.75

[test]
name: pos+neg
kernel_name: add
arg_in:  1 half 1.5
arg_in:  2 half -4.0
arg_out: 0 buffer half[] -2.5

[test]
name: tie rounds down
kernel_name: add
arg_in:  1 half 1.0
arg_in:  2 half 0x1p-11
arg_out: 0 buffer half[] 1.0

[test]
name: tie rounds up
kernel_name: add
arg_in:  1 half 0x1.004p0
arg_in:  2 half 0x1p-11
arg_out: 0 buffer half[] 0x1.008p0

[test]
name: max+max
kernel_name: add
arg_in:  1 half max
arg_in:  2 half max
arg_out: 0 buffer half[] inf

[test]
name: inf+neg
kernel_name: add
arg_in:  1 half inf
arg_in:  2 half -max
arg_out: 0 buffer half[] inf

[test]
name: inf+-inf
kernel_name: add
arg_in:  1 half inf
arg_in:  2 half -inf
arg_out: 0 buffer half[] nan

[test]
name: nan+pos
kernel_name: add
arg_in:  1 half nan
arg_in:  2 half 1.0
arg_out: 0 buffer half[] nan

## Subtraction

[test]
name: pos-pos
kernel_name: sub
arg_in:  1 half 1.5
arg_in:  2 half 2.25
arg_out: 0 buffer half[] -0.75

[test]
name: pos-neg
kernel_name: sub
arg_in:  1 half 1.5
arg_in:  2 half -2.25
arg_out: 0 buffer half[] 3.75

[test]
name: neighbours
kernel_name: sub
arg_in:  1 half 0x1.004p0
arg_in:  2 half 1.0
arg_out: 0 buffer half[] 0x1p-10

[test]
name: inf-inf
kernel_name: sub
arg_in:  1 half inf
arg_in:  2 half inf
arg_out: 0 buffer half[] nan

## Multiplication

[test]
name: pos*pos
kernel_name: mul
arg_in:  1 half 1.5
arg_in:  2 half 2.25
arg_out: 0 buffer half[] 3.375

[test]
name: pos*neg
kernel_name: mul
arg_in:  1 half 1.5
arg_in:  2 half -2.25
arg_out: 0 buffer half[] -3.375

[test]
name: neg*neg
kernel_name: mul
arg_in:  1 half -0.5
arg_in:  2 half -7.0
arg_out: 0 buffer half[] 3.5

[test]
name: inexact product
kernel_name: mul
arg_in:  1 half 0x1.554p0
arg_in:  2 half 0x1.924p0
arg_out: 0 buffer half[] 2.09375

[test]
name: max*smallest normal
kernel_name: mul
arg_in:  1 half max
arg_in:  2 half 0x1p-14
arg_out: 0 buffer half[] 0x1.ffcp1

[test]
name: max*-2
kernel_name: mul
arg_in:  1 half max
arg_in:  2 half -2.0
arg_out: 0 buffer half[] -inf

[test]
name: 0*inf
kernel_name: mul
arg_in:  1 half 0.0
arg_in:  2 half inf
arg_out: 0 buffer half[] nan

## Division gets 1 ulp, the loosest bound that the specification has given it

[test]
name: pos/pos
kernel_name: div
arg_in:  1 half 7.5
arg_in:  2 half 2.5
arg_out: 0 buffer half[] 3.0 tolerance 1 ulp

[test]
name: neg/pos
kernel_name: div
arg_in:  1 half -1.0
arg_in:  2 half 8.0
arg_out: 0 buffer half[] -0.125 tolerance 1 ulp

[test]
name: inexact quotient
kernel_name: div
arg_in:  1 half 1.0
arg_in:  2 half 3.0
arg_out: 0 buffer half[] 0x1.554p-2 tolerance 1 ulp

[test]
name: pos/0
kernel_name: div
arg_in:  1 half 1.0
arg_in:  2 half 0.0
arg_out: 0 buffer half[] inf

[test]
name: pos/-0
kernel_name: div
arg_in:  1 half 1.0
arg_in:  2 half -0.0
arg_out: 0 buffer half[] -inf

[test]
name: 0/0
kernel_name: div
arg_in:  1 half 0.0
arg_in:  2 half 0.0
arg_out: 0 buffer half[] nan

[test]
name: pos/inf
kernel_name: div
arg_in:  1 half 1.0
arg_in:  2 half inf
arg_out: 0 buffer half[] 0.0

[test]
name: inf/inf
kernel_name: div
arg_in:  1 half inf
arg_in:  2 half inf
arg_out: 0 buffer half[] nan

## +a, -a and !a

[test]
name: unary pos
kernel_name: unary
arg_in:  1 half 2.5
arg_out: 0 buffer half[] 2.5 -2.5 0.0

[test]
name: unary -inf
kernel_name: unary
arg_in:  1 half -inf
arg_out: 0 buffer half[] -inf inf 0.0

[test]
name: unary 0
kernel_name: unary
arg_in:  1 half 0.0
arg_out: 0 buffer half[] 0.0 -0.0 1.0

## <, <=, ==, !=, >= and >

[test]
name: compare neg with pos
kernel_name: compare
arg_in:  1 half -2.5
arg_in:  2 half 1.0
arg_out: 0 buffer int[] 1 1 0 1 0 0

[test]
name: compare -0 with 0
kernel_name: compare
arg_in:  1 half -0.0
arg_in:  2 half 0.0
arg_out: 0 buffer int[] 0 1 1 0 1 0

[test]
name: compare inf with max
kernel_name: compare
arg_in:  1 half inf
arg_in:  2 half max
arg_out: 0 buffer int[] 0 0 0 1 1 1

[test]
name: compare nan with nan
kernel_name: compare
arg_in:  1 half nan
arg_in:  2 half nan
arg_out: 0 buffer int[] 0 0 0 1 0 0
!*/

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void add(global half *out, half a, half b) {
    *out = a + b;
}

kernel void sub(global half *out, half a, half b) {
    *out = a - b;
}

kernel void mul(global half *out, half a, half b) {
    *out = a * b;
}

kernel void div(global half *out, half a, half b) {
    *out = a / b;
}

kernel void unary(global half *out, half a) {
    out[0] = +a;
    out[1] = -a;
/* Before OpenCL C 1.2, compilers take no floating-point operand for this operator. */
#if __OPENCL_C_VERSION__ >= 120
    out[2] = !a;
#else
    out[2] = a == 0;
#endif
}

kernel void compare(global int *out, half a, half b) {
    out[0] = a < b;
    out[1] = a <= b;
    out[2] = a == b;
    out[3] = a != b;
    out[4] = a >= b;
    out[5] = a > b;
}
