/*!
# OpenCL C 6.15.15.4: cl_khr_3d_image_writes has a function for each type of pixel. volume-writes.cl has write_imageui.
[config]
name: Writing signed and floating-point pixels to a 3D image
clc_version_min: 12
need_image_support: true
require_device_extensions: cl_khr_3d_image_writes

[test]
name: the macro is defined
kernel_name: macros
arg_out: 0 buffer int[1] repeat 1

[test]
name: signed integers
kernel_name: integers
dimensions: 3
global_size: 3 2 5
arg_in:  1 buffer int4[30] series -3000 51
arg_out: 0 image short4 series -3000 51 \
    image_type 3d image_width 3 image_height 2 image_depth 5 image_channel_order RGBA image_channel_data_type SIGNED_INT16

[test]
name: floats
kernel_name: floats
dimensions: 3
global_size: 3 2 5
arg_in:  1 buffer float4[30] series -7.5 0.25
arg_out: 0 image float4 series -7.5 0.25 \
    image_type 3d image_width 3 image_height 2 image_depth 5 image_channel_order RGBA image_channel_data_type FLOAT
!*/

#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

#define AT (int4)((int)get_global_id(0), (int)get_global_id(1), (int)get_global_id(2), 0)
#define PLACE ((get_global_id(2) * 2 + get_global_id(1)) * 3 + get_global_id(0))

kernel void integers(write_only image3d_t volume, global int4 *in) { write_imagei(volume, AT, in[PLACE]); }
kernel void floats(write_only image3d_t volume, global float4 *in) { write_imagef(volume, AT, in[PLACE]); }

kernel void macros(global int *out) {
#ifdef cl_khr_3d_image_writes
    out[0] = 1;
#endif
}
