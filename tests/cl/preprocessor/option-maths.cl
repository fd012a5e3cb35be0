// The maths options of clBuildProgram, which allow a compiler more but demand nothing.

/*!
[config]
name: The other maths options
build_options: -cl-mad-enable -cl-no-signed-zeros -cl-unsafe-math-optimizations -cl-finite-math-only \
               -cl-denorms-are-zero

[test]
name: they are accepted together, and exact arithmetic stays exact
arg_in:  1 buffer float[] 1.5 4 -2
arg_out: 0 buffer float[] 4
!*/

kernel void multiply_add(global float *out, global const float *in) { *out = in[0] * in[1] + in[2]; }
