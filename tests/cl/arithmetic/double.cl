/*!
[config]
name: Scalar double arithmetic
require_device_extensions: cl_khr_fp64

## Addition rounds to nearest, ties to even

[test]
name: pos+pos
kernel_name: add
arg_in:  1 double 1.5
arg_in:  2 double 2.25
arg_out: 0 buffer double[] 3.75

[test]
name: pos+neg
kernel_name: add
arg_in:  1 double 1.5
arg_in:  2 double -4.0
arg_out: 0 buffer double[] -2.5

[test]
name: tie rounds down
kernel_name: add
arg_in:  1 double 1.0
arg_in:  2 double 0x1p-53
arg_out: 0 buffer double[] 1.0

[test]
name: tie rounds up
kernel_name: add
arg_in:  1 double 0x1.0000000000001p0
arg_in:  2 double 0x1p-53
arg_out: 0 buffer double[] 0x1.0000000000002p0

[test]
name: max+max
kernel_name: add
arg_in:  1 double max
arg_in:  2 double max
arg_out: 0 buffer double[] inf

[test]
name: inf+neg
kernel_name: add
arg_in:  1 double inf
arg_in:  2 double -max
arg_out: 0 buffer double[] inf

[test]
name: inf+-inf
kernel_name: add
arg_in:  1 double inf
arg_in:  2 double -inf
arg_out: 0 buffer double[] nan

[test]
name: nan+pos
kernel_name: add
arg_in:  1 double nan
arg_in:  2 double 1.0
arg_out: 0 buffer double[] nan

## Subtraction

[test]
name: pos-pos
kernel_name: sub
arg_in:  1 double 1.5
arg_in:  2 double 2.25
arg_out: 0 buffer double[] -0.75

[test]
name: pos-neg
kernel_name: sub
arg_in:  1 double 1.5
arg_in:  2 double -2.25
arg_out: 0 buffer double[] 3.75

[test]
name: neighbours
kernel_name: sub
arg_in:  1 double 0x1.0000000000001p0
arg_in:  2 double 1.0
arg_out: 0 buffer double[] 0x1p-52

[test]
name: inf-inf
kernel_name: sub
arg_in:  1 double inf
arg_in:  2 double inf
arg_out: 0 buffer double[] nan

## Multiplication

[test]
name: pos*pos
kernel_name: mul
arg_in:  1 double 1.5
arg_in:  2 double 2.25
arg_out: 0 buffer double[] 3.375

[test]
name: pos*neg
kernel_name: mul
arg_in:  1 double 1.5
arg_in:  2 double -2.25
arg_out: 0 buffer double[] -3.375

[test]
name: neg*neg
kernel_name: mul
arg_in:  1 double -0.5
arg_in:  2 double -7.0
arg_out: 0 buffer double[] 3.5

[test]
name: inexact product
kernel_name: mul
arg_in:  1 double 0x1.5555555555555p0
arg_in:  2 double 0x1.9249249249249p0
arg_out: 0 buffer double[] 0x1.0c30c30c30c3p1

[test]
name: max*smallest normal
kernel_name: mul
arg_in:  1 double max
arg_in:  2 double 0x1p-1022
arg_out: 0 buffer double[] 0x1.fffffffffffffp1

[test]
name: max*-2
kernel_name: mul
arg_in:  1 double max
arg_in:  2 double -2.0
arg_out: 0 buffer double[] -inf

[test]
name: 0*inf
kernel_name: mul
arg_in:  1 double 0.0
arg_in:  2 double inf
arg_out: 0 buffer double[] nan

## Division is correctly rounded

[test]
name: pos/pos
kernel_name: div
arg_in:  1 double 7.5
arg_in:  2 double 2.5
arg_out: 0 buffer double[] 3.0

[test]
name: neg/pos
kernel_name: div
arg_in:  1 double -1.0
arg_in:  2 double 8.0
arg_out: 0 buffer double[] -0.125

[test]
name: inexact quotient
kernel_name: div
arg_in:  1 double 1.0
arg_in:  2 double 3.0
arg_out: 0 buffer double[] 0x1.5555555555555p-2

[test]
name: pos/0
kernel_name: div
arg_in:  1 double 1.0
arg_in:  2 double 0.0
arg_out: 0 buffer double[] inf

[test]
name: pos/-0
kernel_name: div
arg_in:  1 double 1.0
arg_in:  2 double -0.0
arg_out: 0 buffer double[] -inf

[test]
name: 0/0
kernel_name: div
arg_in:  1 double 0.0
arg_in:  2 double 0.0
arg_out: 0 buffer double[] nan

[test]
name: pos/inf
kernel_name: div
arg_in:  1 double 1.0
arg_in:  2 double inf
arg_out: 0 buffer double[] 0.0

[test]
name: inf/inf
kernel_name: div
arg_in:  1 double inf
arg_in:  2 double inf
arg_out: 0 buffer double[] nan

## +a, -a and !a

[test]
name: unary pos
kernel_name: unary
arg_in:  1 double 2.5
arg_out: 0 buffer double[] 2.5 -2.5 0.0

[test]
name: unary -inf
kernel_name: unary
arg_in:  1 double -inf
arg_out: 0 buffer double[] -inf inf 0.0

[test]
name: unary 0
kernel_name: unary
arg_in:  1 double 0.0
arg_out: 0 buffer double[] 0.0 -0.0 1.0

## <, <=, ==, !=, >= and >

[test]
name: compare neg with pos
kernel_name: compare
arg_in:  1 double -2.5
arg_in:  2 double 1.0
arg_out: 0 buffer int[] 1 1 0 1 0 0

[test]
name: compare -0 with 0
kernel_name: compare
arg_in:  1 double -0.0
arg_in:  2 double 0.0
arg_out: 0 buffer int[] 0 1 1 0 1 0

[test]
name: compare inf with max
kernel_name: compare
arg_in:  1 double inf
arg_in:  2 double max
arg_out: 0 buffer int[] 0 0 0 1 1 1

[test]
name: compare nan with nan
kernel_name: compare
arg_in:  1 double nan
arg_in:  2 double nan
arg_out: 0 buffer int[] 0 0 0 1 0 0
!*/

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void add(global double *out, double a, double b) {
    *out = a + b;
}

kernel void sub(global double *out, double a, double b) {
    *out = a - b;
}

kernel void mul(global double *out, double a, double b) {
    *out = a * b;
}

kernel void div(global double *out, double a, double b) {
    *out = a / b;
}

kernel void unary(global double *out, double a) {
    out[0] = +a;
    out[1] = -a;
/* Before OpenCL C 1.2, compilers take no floating-point operand for this operator. */
#if __OPENCL_C_VERSION__ >= 120
    out[2] = !a;
#else
    out[2] = a == 0;
#endif
}

kernel void compare(global int *out, double a, double b) {
    out[0] = a < b;
    out[1] = a <= b;
    out[2] = a == b;
    out[3] = a != b;
    out[4] = a >= b;
    out[5] = a > b;
}
