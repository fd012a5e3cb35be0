/*!
# OpenCL C 6.2.1: some features come only with others, and a feature that was an extension agrees with it.
[config]
name: Feature macros that depend on each other
clc_version_min: 30

[test]
name: no macro lacks one that it needs
arg_out: 0 buffer int[10] repeat 1
!*/

kernel void implications(global int *holds) {
#if !defined(__opencl_c_3d_image_writes) || defined(__opencl_c_images)
    holds[0] = 1;
#endif
#if !defined(__opencl_c_read_write_images) || defined(__opencl_c_images)
    holds[1] = 1;
#endif
#if !defined(__opencl_c_device_enqueue) || defined(__opencl_c_generic_address_space)
    holds[2] = 1;
#endif
#if !defined(__opencl_c_device_enqueue) || defined(__opencl_c_program_scope_global_variables)
    holds[3] = 1;
#endif
#if !defined(__opencl_c_pipes) || defined(__opencl_c_generic_address_space)
    holds[4] = 1;
#endif
#if defined(__opencl_c_fp64) == defined(cl_khr_fp64)
    holds[5] = 1;
#endif
#if defined(__opencl_c_3d_image_writes) == defined(cl_khr_3d_image_writes)
    holds[6] = 1;
#endif
#if defined(__opencl_c_images) == defined(__IMAGE_SUPPORT__)
    holds[7] = 1;
#endif
#if defined(__opencl_c_int64) || defined(__EMBEDDED_PROFILE__)
    holds[8] = 1;
#endif
#if !defined(cl_khr_subgroups) || defined(__opencl_c_subgroups)
    holds[9] = 1;
#endif
}
