/*!
# OpenCL C 8.4: the layer of an array is its coordinate rounded to nearest even and clamped. It is never
# normalised, wrapped or blended.
[config]
name: Choosing the layer of an image array
clc_version_min: 12
need_image_support: true

# The kernels keep the red channel, which is 10 + 4 x + 8 layer, or 10 + 4 x + 8 y + 16 layer.

[test]
name: 1d layers round to nearest even
kernel_name: of_1d
global_size: 4
arg_in:  1 image float4 series 10 1 \
    image_type 1d_array image_width 2 image_array_size 3 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp_to_edge filter_mode nearest
arg_in:  3 buffer float2[] 0.5 0.25  0.5 0.5  0.5 0.75  1.5 1.5
arg_out: 0 buffer float[] 10 10 18 30

[test]
name: 1d layers are clamped and have no border
kernel_name: of_1d
global_size: 3
arg_in:  1 image float4 series 10 1 \
    image_type 1d_array image_width 2 image_array_size 3 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp filter_mode nearest
arg_in:  3 buffer float2[] 0.5 -2  1.5 3  2.5 1
arg_out: 0 buffer float[] 10 30 0

[test]
name: 1d layers are not normalised or blended
kernel_name: of_1d
global_size: 3
arg_in:  1 image float4 series 10 1 \
    image_type 1d_array image_width 2 image_array_size 3 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode repeat filter_mode linear
arg_in:  3 buffer float2[] 0.25 1  1.5 1.25  0.75 4
arg_out: 0 buffer float[] 18 20 30 tolerance 0.125

[test]
name: 2d layers round to nearest even
kernel_name: of_2d
global_size: 4
arg_in:  1 image float4 series 10 1 \
    image_type 2d_array image_width 2 image_height 2 image_array_size 3 \
    image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp_to_edge filter_mode nearest
arg_in:  3 buffer float4[] 0.5 1.5 0.25 0  0.5 0.5 0.5 0  1.5 0.5 0.75 0  1.5 1.5 1.5 0
arg_out: 0 buffer float[] 18 10 30 54

[test]
name: 2d layers are clamped and have no border
kernel_name: of_2d
global_size: 3
arg_in:  1 image float4 series 10 1 \
    image_type 2d_array image_width 2 image_height 2 image_array_size 3 \
    image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp filter_mode nearest
arg_in:  3 buffer float4[] 0.5 1.5 -2 0  1.5 0.5 3 0  0.5 2.5 1 0
arg_out: 0 buffer float[] 18 46 0

[test]
name: 2d layers are not normalised or blended
kernel_name: of_2d
global_size: 3
arg_in:  1 image float4 series 10 1 \
    image_type 2d_array image_width 2 image_height 2 image_array_size 3 \
    image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode repeat filter_mode linear
arg_in:  3 buffer float4[] 0.25 0.75 1 0  1.5 0.5 1.25 0  0.75 0.25 4 0
arg_out: 0 buffer float[] 34 32 46 tolerance 0.125
!*/

kernel void of_1d(global float *red, read_only image1d_array_t image, sampler_t sampler, global float2 *at) {
    red[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)]).x;
}

kernel void of_2d(global float *red, read_only image2d_array_t image, sampler_t sampler, global float4 *at) {
    red[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)]).x;
}
