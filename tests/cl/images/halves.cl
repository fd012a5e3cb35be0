/*!
# OpenCL C 6.15.15: with cl_khr_fp16, pixels are read and written as half4.
[config]
name: read_imageh and write_imageh
clc_version_min: 12
need_image_support: true
require_device_extensions: cl_khr_fp16

[test]
name: pixels are read with and without a sampler
kernel_name: load
dimensions: 2
global_size: 3 2
arg_in:  2 image half4 series -2.5 0.25 \
    image_type 2d image_width 3 image_height 2 image_channel_order RGBA image_channel_data_type HALF_FLOAT
arg_out: 0 buffer half4[] series -2.5 0.25
arg_out: 1 buffer half4[] series -2.5 0.25

[test]
name: pixels are written
kernel_name: store
dimensions: 2
global_size: 3 2
arg_in:  1 buffer half4[] series -2.5 0.25
arg_out: 0 image half4 series -2.5 0.25 \
    image_type 2d image_width 3 image_height 2 image_channel_order RGBA image_channel_data_type HALF_FLOAT
!*/

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define AT (int2)((int)get_global_id(0), (int)get_global_id(1))
#define PLACE (get_global_id(1) * 3 + get_global_id(0))

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void load(global half4 *sampled, global half4 *plain, read_only image2d_t image) {
    sampled[PLACE] = read_imageh(image, nearest, AT);
    plain[PLACE] = read_imageh(image, AT);
}

kernel void store(write_only image2d_t image, global half4 *in) { write_imageh(image, AT, in[PLACE]); }
