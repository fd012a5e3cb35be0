/*!
# OpenCL C 8.2: the linear filter weighs the four pixels whose middles are nearest. The specification sets no
# precision for it. The tolerance is 1/32 of the step between neighbours, and every weight is a multiple of 1/16.
[config]
name: Linear filtering of a 2D image
clc_version_min: 11
need_image_support: true

# The kernel keeps the red channel, which is   10 14 18 22
#                                              26 30 34 38

[test]
name: the middle of a pixel gives that pixel
global_size: 3
arg_in:  1 image float4 series 10 1 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp_to_edge filter_mode linear
arg_in:  3 buffer float2[] 0.5 0.5  2.5 0.5  3.5 1.5
arg_out: 0 buffer float[] 10 18 38 tolerance 0.125

[test]
name: weights follow the distance on both axes
global_size: 5
arg_in:  1 image float4 series 10 1 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp_to_edge filter_mode linear
arg_in:  3 buffer float2[] 1 0.5  1.75 0.5  0.5 1  2 1  2.75 1.25
arg_out: 0 buffer float[] 12 15 18 24 31 tolerance 0.125

[test]
name: clamp_to_edge blends an edge with itself
global_size: 5
arg_in:  1 image float4 series 10 1 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp_to_edge filter_mode linear
arg_in:  3 buffer float2[] 0 0.5  4 1.5  1.5 0.25  0 0  -3 0.5
arg_out: 0 buffer float[] 10 38 14 10 10 tolerance 0.125

[test]
name: clamp blends an edge with the border
global_size: 5
arg_in:  1 image float4 series 10 1 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp filter_mode linear
arg_in:  3 buffer float2[] 0 0.5  4 1.5  1.5 0.25  0 0  -3 0.5
arg_out: 0 buffer float[] 5 19 10.5 2.5 0 tolerance 0.125

[test]
name: normalised coordinates are scaled before the blend
global_size: 3
arg_in:  1 image float4 series 10 1 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode clamp_to_edge filter_mode linear
arg_in:  3 buffer float2[] 0.25 0.25  0.5 0.5  0.6875 0.625
arg_out: 0 buffer float[] 12 24 31 tolerance 0.125

[test]
name: repeat blends opposite edges
global_size: 5
arg_in:  1 image float4 series 10 1 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode repeat filter_mode linear
arg_in:  3 buffer float2[] 0 0.25  1.0625 0.75  0.375 1  -0.25 0.25  1.5 1.5
arg_out: 0 buffer float[] 16 29 22 20 24 tolerance 0.125

[test]
name: mirrored_repeat blends an edge with itself
global_size: 5
arg_in:  1 image float4 series 10 1 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode mirrored_repeat filter_mode linear
arg_in:  3 buffer float2[] 0 0.25  1.0625 0.75  0.375 1  -0.25 0.25  1.5 1.5
arg_out: 0 buffer float[] 10 38 30 12 24 tolerance 0.125
!*/

kernel void sample(global float *red, read_only image2d_t image, sampler_t sampler, global float2 *at) {
    red[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)]).x;
}
