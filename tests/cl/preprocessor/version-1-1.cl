/*!
# OpenCL C 6.12: a device that has OpenCL C 1.1 builds a program as that, and has the version's macro.
[config]
name: OpenCL C 1.1
clc_version: 1.1

[test]
name: the macro has the version's number
arg_out: 0 buffer int[] 110
!*/

kernel void version(global int *out) { *out = CL_VERSION_1_1; }
