/*!
[config]
name: Scalar float arithmetic

## Addition rounds to nearest, ties to even

[test]
name: pos+pos
kernel_name: add
arg_in:  1 float 1.5
arg_in:  2 float 2.25
arg_out: 0 buffer float[] 3.75

[test]
name: pos+neg
kernel_name: add
arg_in:  1 float 1.5
arg_in:  2 float -4.0
arg_out: 0 buffer float[] -2.5

[test]
name: tie rounds down
kernel_name: add
arg_in:  1 float 1.0
arg_in:  2 float 0x1p-24
arg_out: 0 buffer float[] 1.0

[test]
name: tie rounds up
kernel_name: add
arg_in:  1 float 0x1.000002p0
arg_in:  2 float 0x1p-24
arg_out: 0 buffer float[] 0x1.000004p0

[test]
name: max+max
kernel_name: add
arg_in:  1 float max
arg_in:  2 float max
arg_out: 0 buffer float[] inf

[test]
name: inf+neg
kernel_name: add
arg_in:  1 float inf
arg_in:  2 float -max
arg_out: 0 buffer float[] inf

[test]
name: inf+-inf
kernel_name: add
arg_in:  1 float inf
arg_in:  2 float -inf
arg_out: 0 buffer float[] nan

[test]
name: nan+pos
kernel_name: add
arg_in:  1 float nan
arg_in:  2 float 1.0
arg_out: 0 buffer float[] nan

## Subtraction

[test]
name: pos-pos
kernel_name: sub
arg_in:  1 float 1.5
arg_in:  2 float 2.25
arg_out: 0 buffer float[] -0.75

[test]
name: pos-neg
kernel_name: sub
arg_in:  1 float 1.5
arg_in:  2 float -2.25
arg_out: 0 buffer float[] 3.75

[test]
name: neighbours
kernel_name: sub
arg_in:  1 float 0x1.000002p0
arg_in:  2 float 1.0
arg_out: 0 buffer float[] 0x1p-23

[test]
name: inf-inf
kernel_name: sub
arg_in:  1 float inf
arg_in:  2 float inf
arg_out: 0 buffer float[] nan

## Multiplication

[test]
name: pos*pos
kernel_name: mul
arg_in:  1 float 1.5
arg_in:  2 float 2.25
arg_out: 0 buffer float[] 3.375

[test]
name: pos*neg
kernel_name: mul
arg_in:  1 float 1.5
arg_in:  2 float -2.25
arg_out: 0 buffer float[] -3.375

[test]
name: neg*neg
kernel_name: mul
arg_in:  1 float -0.5
arg_in:  2 float -7.0
arg_out: 0 buffer float[] 3.5

[test]
name: inexact product
kernel_name: mul
arg_in:  1 float 0x1.555556p0
arg_in:  2 float 0x1.924924p0
arg_out: 0 buffer float[] 0x1.0c30c4p1

[test]
name: max*smallest normal
kernel_name: mul
arg_in:  1 float max
arg_in:  2 float 0x1p-126
arg_out: 0 buffer float[] 0x1.fffffep1

[test]
name: max*-2
kernel_name: mul
arg_in:  1 float max
arg_in:  2 float -2.0
arg_out: 0 buffer float[] -inf

[test]
name: 0*inf
kernel_name: mul
arg_in:  1 float 0.0
arg_in:  2 float inf
arg_out: 0 buffer float[] nan

## Division may be 2.5 ulp from the true quotient, and so 3 from the rounded one

[test]
name: pos/pos
kernel_name: div
arg_in:  1 float 7.5
arg_in:  2 float 2.5
arg_out: 0 buffer float[] 3.0 tolerance 3 ulp

[test]
name: neg/pos
kernel_name: div
arg_in:  1 float -1.0
arg_in:  2 float 8.0
arg_out: 0 buffer float[] -0.125 tolerance 3 ulp

[test]
name: inexact quotient
kernel_name: div
arg_in:  1 float 1.0
arg_in:  2 float 3.0
arg_out: 0 buffer float[] 0x1.555556p-2 tolerance 3 ulp

[test]
name: pos/0
kernel_name: div
arg_in:  1 float 1.0
arg_in:  2 float 0.0
arg_out: 0 buffer float[] inf

[test]
name: pos/-0
kernel_name: div
arg_in:  1 float 1.0
arg_in:  2 float -0.0
arg_out: 0 buffer float[] -inf

[test]
name: 0/0
kernel_name: div
arg_in:  1 float 0.0
arg_in:  2 float 0.0
arg_out: 0 buffer float[] nan

[test]
name: pos/inf
kernel_name: div
arg_in:  1 float 1.0
arg_in:  2 float inf
arg_out: 0 buffer float[] 0.0

[test]
name: inf/inf
kernel_name: div
arg_in:  1 float inf
arg_in:  2 float inf
arg_out: 0 buffer float[] nan

## +a, -a and !a

[test]
name: unary pos
kernel_name: unary
arg_in:  1 float 2.5
arg_out: 0 buffer float[] 2.5 -2.5 0.0

[test]
name: unary -inf
kernel_name: unary
arg_in:  1 float -inf
arg_out: 0 buffer float[] -inf inf 0.0

[test]
name: unary 0
kernel_name: unary
arg_in:  1 float 0.0
arg_out: 0 buffer float[] 0.0 -0.0 1.0

## <, <=, ==, !=, >= and >

[test]
name: compare neg with pos
kernel_name: compare
arg_in:  1 float -2.5
arg_in:  2 float 1.0
arg_out: 0 buffer int[] 1 1 0 1 0 0

[test]
name: compare -0 with 0
kernel_name: compare
arg_in:  1 float -0.0
arg_in:  2 float 0.0
arg_out: 0 buffer int[] 0 1 1 0 1 0

[test]
name: compare inf with max
kernel_name: compare
arg_in:  1 float inf
arg_in:  2 float max
arg_out: 0 buffer int[] 0 0 0 1 1 1

[test]
name: compare nan with nan
kernel_name: compare
arg_in:  1 float nan
arg_in:  2 float nan
arg_out: 0 buffer int[] 0 0 0 1 0 0
!*/

kernel void add(global float *out, float a, float b) {
    *out = a + b;
}

kernel void sub(global float *out, float a, float b) {
    *out = a - b;
}

kernel void mul(global float *out, float a, float b) {
    *out = a * b;
}

kernel void div(global float *out, float a, float b) {
    *out = a / b;
}

kernel void unary(global float *out, float a) {
    out[0] = +a;
    out[1] = -a;
/* Before OpenCL C 1.2, compilers take no floating-point operand for this operator. */
#if __OPENCL_C_VERSION__ >= 120
    out[2] = !a;
#else
    out[2] = a == 0;
#endif
}

kernel void compare(global int *out, float a, float b) {
    out[0] = a < b;
    out[1] = a <= b;
    out[2] = a == b;
    out[3] = a != b;
    out[4] = a >= b;
    out[5] = a > b;
}
