/*!
# OpenCL C 8.2: addressing and filtering apply to all three axes of a 3D image.
[config]
name: Sampling a 3D image
clc_version_min: 11
need_image_support: true

# The kernel keeps the red channel, which is 10 + 4 x + 16 y + 32 z.

[test]
name: clamp_to_edge takes the nearest pixel
global_size: 5
arg_in:  1 image float4 series 10 1 \
    image_type 3d image_width 4 image_height 2 image_depth 2 \
    image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp_to_edge filter_mode nearest
arg_in:  3 buffer float4[] 3.5 1.5 1.5 0  -1 0.5 1.5 0  1.5 2 0.5 0  2.5 0.5 -0.5 0  0.5 1.5 2 0
arg_out: 0 buffer float[] 70 42 30 18 58

[test]
name: clamp takes the border
global_size: 5
arg_in:  1 image float4 series 10 1 \
    image_type 3d image_width 4 image_height 2 image_depth 2 \
    image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp filter_mode nearest
arg_in:  3 buffer float4[] 3.5 1.5 1.5 0  -1 0.5 1.5 0  1.5 2 0.5 0  2.5 0.5 -0.5 0  0.5 1.5 2 0
arg_out: 0 buffer float[] 70 0 0 0 0

[test]
name: repeat wraps round
global_size: 3
arg_in:  1 image float4 series 10 1 \
    image_type 3d image_width 4 image_height 2 image_depth 2 \
    image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode repeat filter_mode nearest
arg_in:  3 buffer float4[] 0.375 0.25 1.25 0  1.125 0.75 -0.25 0  -0.375 1.25 0.75 0
arg_out: 0 buffer float[] 14 58 50

[test]
name: mirrored_repeat flips at each whole number
global_size: 3
arg_in:  1 image float4 series 10 1 \
    image_type 3d image_width 4 image_height 2 image_depth 2 \
    image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode mirrored_repeat filter_mode nearest
arg_in:  3 buffer float4[] 0.375 0.25 1.25 0  1.125 0.75 -0.25 0  -0.375 1.25 0.75 0
arg_out: 0 buffer float[] 46 38 62

[test]
name: the linear filter blends eight pixels
global_size: 4
arg_in:  1 image float4 series 10 1 \
    image_type 3d image_width 4 image_height 2 image_depth 2 \
    image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp_to_edge filter_mode linear
arg_in:  3 buffer float4[] 0.5 0.5 1 0  1 1 1 0  2.75 1.25 0.75 0  3.5 1.5 5 0
arg_out: 0 buffer float[] 26 36 39 70 tolerance 0.125
!*/

kernel void sample(global float *red, read_only image3d_t image, sampler_t sampler, global float4 *at) {
    red[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)]).x;
}
