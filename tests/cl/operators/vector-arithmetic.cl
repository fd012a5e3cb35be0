// OpenCL C 6.5.1 and 6.6: arithmetic on vectors is done lane by lane.

/*!
[config]
name: Arithmetic on integer vectors
clc_version_min: 11
global_size: 5
types: uchar short int
widths: 3 16
# Five values repeat, so that neighbouring lanes differ at every width.

[test]
name: each lane has its own result
arg_in:  a buffer gentype[] repeat 23 17 40 9 50
arg_in:  b buffer gentype[] repeat 4 5 6 9 3
arg_out: sum buffer gentype[] = a + b
arg_out: difference buffer gentype[] = a - b
arg_out: product buffer gentype[] = a * b
arg_out: quotient buffer gentype[] = a / b
arg_out: rest buffer gentype[] = a % b

[test]
name: unsigned lanes wrap with no carry between them
types: uchar
arg_in:  a buffer gentype[] repeat 255 0 200 128 1
arg_in:  b buffer gentype[] repeat 1 1 100 128 255
arg_out: sum buffer gentype[] repeat 0 1 44 0 0
arg_out: difference buffer gentype[] repeat 254 255 100 0 2
arg_out: product buffer gentype[] repeat 255 0 32 0 255
arg_out: quotient buffer gentype[] repeat 255 0 2 1 0
arg_out: rest buffer gentype[] repeat 0 0 0 0 1

[test]
name: signed lanes divide towards zero
types: short int
arg_in:  a buffer gentype[] repeat -7 7 -7 -1 -128
arg_in:  b buffer gentype[] repeat 2 -2 -2 5 16
arg_out: sum buffer gentype[] repeat -5 5 -9 4 -112
arg_out: difference buffer gentype[] repeat -9 9 -5 -6 -144
arg_out: product buffer gentype[] repeat -14 -14 14 -5 -2048
arg_out: quotient buffer gentype[] repeat -3 -3 3 0 -8
arg_out: rest buffer gentype[] repeat -1 1 -1 -1 0
!*/

kernel void arithmetic(global const gentype *a, global const gentype *b, global gentype *sum,
                       global gentype *difference, global gentype *product, global gentype *quotient,
                       global gentype *rest) {
    size_t i = get_global_id(0);
    sum[i] = a[i] + b[i];
    difference[i] = a[i] - b[i];
    product[i] = a[i] * b[i];
    quotient[i] = a[i] / b[i];
    rest[i] = a[i] % b[i];
}
