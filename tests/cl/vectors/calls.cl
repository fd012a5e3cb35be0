// OpenCL C 6.3.2 and C99 6.5.2.2: vectors go into and out of functions by value.

/*!
[config]
name: Vectors as parameters and results
clc_version_min: 11

[test]
name: the callee changes only its copy
types: uchar long
widths: 3 16
arg_in:  2 buffer gentype[1] series 1 1
arg_out: 0 buffer gentype[1] series 5 3
arg_out: 1 buffer gentype[1] series 1 1
!*/

gentype triple_and_add(sgentype step, gentype v) {
    v *= (sgentype)3;
    return v + step;
}

kernel void call(global gentype *result, global gentype *original, global const gentype *in) {
    gentype v = *in;
    *result = triple_and_add(2, v);
    *original = v;
}
