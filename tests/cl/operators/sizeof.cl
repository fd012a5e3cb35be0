// OpenCL C 6.5.11 and 6.15.13: sizeof and vec_step.

/*!
[config]
name: Sizes of types and expressions
clc_version_min: 11
require_device_features: int64

[test]
name: scalars have the same size on every device
kernel_name: scalars
arg_out: 0 buffer uint[] 1 1 2 2 4 4 8 8 4

[test]
name: a 3-vector is as big as a 4-vector
kernel_name: vectors
arg_out: 0 buffer uint[] 2 4 8 16 32 32 128 80

[test]
name: vec_step counts lanes, and 4 for a 3-vector
kernel_name: steps
arg_out: 0 buffer uint[] 1 2 4 4 8 16 4 1

[test]
name: only scalars are promoted, and no operand is evaluated
kernel_name: expressions
arg_in:  1 buffer int[] 5
arg_out: 0 buffer uint[] 4 4 4 4 8 4 5
!*/

kernel void scalars(global uint *out) {
    *out++ = sizeof(char);
    *out++ = sizeof(unsigned char);
    *out++ = sizeof(short);
    *out++ = sizeof(unsigned short);
    *out++ = sizeof(int);
    *out++ = sizeof(unsigned);
    *out++ = sizeof(long);
    *out++ = sizeof(unsigned long);
    *out++ = sizeof(float);
}

kernel void vectors(global uint *out) {
    *out++ = sizeof(char2);
    *out++ = sizeof(uchar3);
    *out++ = sizeof(short3);
    *out++ = sizeof(float3);
    *out++ = sizeof(long3);
    *out++ = sizeof(int8);
    *out++ = sizeof(ulong16);
    *out++ = sizeof(int3[5]);
}

kernel void steps(global uint *out) {
    float8 v = (float8)(0.0f);
    *out++ = vec_step(int);
    *out++ = vec_step(long2);
    *out++ = vec_step(char3);
    *out++ = vec_step(float4);
    *out++ = vec_step(v);
    *out++ = vec_step(ushort16);
    *out++ = vec_step(v.xyz);
    *out++ = vec_step(v.s7);
}

kernel void expressions(global uint *out, global const int *in) {
    int n = *in;
    char c = 1;
    char4 v = (char4)(c);
    *out++ = sizeof(c + c);
    *out++ = sizeof(v + v);
    *out++ = sizeof(c << 1L);
    *out++ = sizeof(1L < 2L);
    *out++ = sizeof(c + 1L);
    *out++ = sizeof(n++);
    *out++ = n;
}
