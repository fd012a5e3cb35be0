// OpenCL C 6.11: from version 3.0, a macro may take any number of arguments.

/*!
[config]
name: Variadic macros
clc_version_min: 30

[test]
name: the extra arguments keep their commas
arg_in:  1 buffer int[] 9 2 5
arg_out: 0 buffer int[] 5 3
!*/

#define CALL(function, ...) function(__VA_ARGS__)
#define FOURTH(a, b, c, d, ...) d
#define COUNT(...) FOURTH(__VA_ARGS__, 3, 2, 1, 0)

kernel void variadic(global int *out, global const int *in) {
    out[0] = CALL(clamp, in[0], in[1], in[2]);
    out[1] = COUNT(x, y, z);
}
