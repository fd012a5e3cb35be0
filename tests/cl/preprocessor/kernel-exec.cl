// OpenCL C 6.12: kernel_exec declares a kernel with a size hint and a type hint.

/*!
[config]
name: The kernel_exec macro

[test]
name: it declares a kernel in both spellings
kernel_name: plain
arg_out: 0 buffer int[] 1

[launch]
kernel_name: underscored
arg_out: 0 buffer int[] 2
!*/

kernel_exec(1, int4) void plain(global int *out) { *out = 1; }

__kernel_exec(1, float) void underscored(global int *out) { *out = 2; }
