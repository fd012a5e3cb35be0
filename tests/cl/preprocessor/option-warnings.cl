// The option -Werror of clBuildProgram.

/*!
[config]
name: Warnings as errors
build_options: -Werror

[test]
name: a program that gives no cause for a warning builds
arg_in:  1 buffer int[] 5
arg_out: 0 buffer int[] 5
!*/

kernel void copy(global int *out, global const int *in) { *out = *in; }
