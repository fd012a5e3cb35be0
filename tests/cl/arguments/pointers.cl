// OpenCL C 6.7: a kernel takes pointers to global, constant and local memory.

/*!
[config]
name: Pointer arguments

[test]
name: several constant buffers stay apart
kernel_name: constants
global_size: 2
arg_in:  1 buffer char[] 1 2
arg_in:  2 buffer int[] 10 20
arg_in:  3 buffer short2[] 0 100   0 200
arg_in:  4 buffer float[] 1000 2000
arg_out: 0 buffer int[] 1111 2222

[test]
name: local arguments are aligned and do not overlap
kernel_name: locals
arg_in:  1 local char[3]
arg_in:  2 local int4[2]
arg_in:  3 local short[1]
arg_in:  4 buffer int[] 7
arg_out: 0 buffer int[] 7 8 9 10 0

[test]
name: a void pointer takes any buffer
kernel_name: untyped
arg_in:  1 buffer float[] 1 2.5
arg_out: 0 buffer float[] 2.5
!*/

kernel void constants(global int *out, constant char *a, constant int *b, constant short2 *c, constant float *d) {
    size_t i = get_global_id(0);
    out[i] = a[i] + b[i] + c[i].y + (int)d[i];
}

kernel void locals(global int *out, local char *bytes, local int4 *vectors, local short *word,
                   global const int *in) {
    local int declared;
    bytes[2] = *in;
    vectors[0] = vectors[1] = *in + 1;
    *word = *in + 2;
    declared = *in + 3;
    barrier(CLK_LOCAL_MEM_FENCE);
    volatile uintptr_t address = (uintptr_t)vectors;
    out[0] = bytes[2];
    out[1] = vectors[0].x;
    out[2] = *word;
    out[3] = declared;
    out[4] = (int)(address % sizeof(int4));
}

kernel void untyped(global float *out, global const void *in) { *out = ((global const float *)in)[1]; }
