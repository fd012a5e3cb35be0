// OpenCL C 6.12: the predefined macros.

/*!
[config]
name: Predefined macros
clc_version_min: 12

[test]
name: the version constants, and a device no older than its language
kernel_name: versions
arg_out: 0 buffer int[] 100 110 120 1

[test]
name: the byte order macro tells the truth
kernel_name: byte_order
arg_in:  1 buffer uint[] 1
arg_out: 0 buffer int[] 1

[test]
name: fast relaxed maths is off unless asked for
kernel_name: relaxed
arg_out: 0 buffer int[] 0
!*/

kernel void versions(global int *out) {
    out[0] = CL_VERSION_1_0;
    out[1] = CL_VERSION_1_1;
    out[2] = CL_VERSION_1_2;
    out[3] = __OPENCL_VERSION__ >= CL_VERSION_1_2;
}

kernel void byte_order(global int *out, global const uint *one) {
    uchar first = *(global const uchar *)one;
#ifdef __ENDIAN_LITTLE__
    *out = __ENDIAN_LITTLE__ == 1 && first == 1;
#else
    *out = first == 0;
#endif
}

kernel void relaxed(global int *out) {
#ifdef __FAST_RELAXED_MATH__
    *out = 1;
#else
    *out = 0;
#endif
}
