// OpenCL C 6.12; the option -cl-fast-relaxed-math of clBuildProgram.

/*!
[config]
name: Fast relaxed maths
build_options: -cl-fast-relaxed-math

[test]
name: the macro is 1, and exact arithmetic stays exact
arg_in:  1 buffer float[] 1.5 4 -2
arg_out: 0 buffer float[] 1 4
!*/

kernel void relaxed(global float *out, global const float *in) {
    out[0] = __FAST_RELAXED_MATH__;
    out[1] = in[0] * in[1] + in[2];
}
