/*!
# OpenCL C 8.1 and 8.2: which pixel the nearest filter takes under each addressing mode. Normalised coordinates
# have no guaranteed precision, so they aim at the middles of pixels.
[config]
name: Addressing modes of a 2D image
clc_version_min: 11
need_image_support: true
kernel_name: at_float

# The kernels keep the red channel, which is   10 11 12 13
#                                              14 15 16 17

[test]
name: integer coordinates are column and row
kernel_name: at_int
global_size: 4
arg_in:  1 image float4 series 10 0.25 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode none filter_mode nearest
arg_in:  3 buffer int2[] 0 0  3 0  0 1  2 1
arg_out: 0 buffer float[] 10 13 14 16

[test]
name: clamp_to_edge takes the nearest pixel
kernel_name: at_int
global_size: 6
arg_in:  1 image float4 series 10 0.25 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp_to_edge filter_mode nearest
arg_in:  3 buffer int2[] -1 0  4 0  1 -1  1 2  3 1  -50 70
arg_out: 0 buffer float[] 10 13 11 15 17 14

[test]
name: clamp takes the border
kernel_name: at_int
global_size: 6
arg_in:  1 image float4 series 10 0.25 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp filter_mode nearest
arg_in:  3 buffer int2[] -1 0  4 0  1 -1  1 2  3 1  -50 70
arg_out: 0 buffer float[] 0 0 0 0 17 0

[test]
name: float coordinates round down
global_size: 5
arg_in:  1 image float4 series 10 0.25 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode none filter_mode nearest
arg_in:  3 buffer float2[] 0 0  0.9375 0.9375  1 0  2.5 1  3.9375 1.9375
arg_out: 0 buffer float[] 10 10 11 16 17

[test]
name: a coordinate just below zero is outside
global_size: 4
arg_in:  1 image float4 series 10 0.25 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp filter_mode nearest
arg_in:  3 buffer float2[] -0.25 0.5  0.5 -0.25  0.25 0.25  4 0.5
arg_out: 0 buffer float[] 0 0 10 0

[test]
name: normalised coordinates are scaled by the size
global_size: 3
arg_in:  1 image float4 series 10 0.25 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode none filter_mode nearest
arg_in:  3 buffer float2[] 0.125 0.25  0.875 0.25  0.625 0.75
arg_out: 0 buffer float[] 10 13 16

[test]
name: clamp_to_edge with normalised coordinates
global_size: 6
arg_in:  1 image float4 series 10 0.25 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode clamp_to_edge filter_mode nearest
arg_in:  3 buffer float2[] 0.375 0.25  1.125 0.25  -0.125 0.25  0.375 1.25  2.625 -0.25  -1.375 -1.75
arg_out: 0 buffer float[] 11 13 10 15 13 10

[test]
name: clamp with normalised coordinates
global_size: 6
arg_in:  1 image float4 series 10 0.25 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode clamp filter_mode nearest
arg_in:  3 buffer float2[] 0.375 0.25  1.125 0.25  -0.125 0.25  0.375 1.25  2.625 -0.25  -1.375 -1.75
arg_out: 0 buffer float[] 11 0 0 0 0 0

[test]
name: repeat wraps round
global_size: 6
arg_in:  1 image float4 series 10 0.25 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode repeat filter_mode nearest
arg_in:  3 buffer float2[] 0.375 0.25  1.125 0.25  -0.125 0.25  0.375 1.25  2.625 -0.25  -1.375 -1.75
arg_out: 0 buffer float[] 11 10 13 11 16 12

[test]
name: mirrored_repeat flips at each whole number
global_size: 6
arg_in:  1 image float4 series 10 0.25 \
    image_type 2d image_width 4 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode mirrored_repeat filter_mode nearest
arg_in:  3 buffer float2[] 0.375 0.25  1.125 0.25  -0.125 0.25  0.375 1.25  2.625 -0.25  -1.375 -1.75
arg_out: 0 buffer float[] 11 13 10 15 12 12
!*/

kernel void at_int(global float *red, read_only image2d_t image, sampler_t sampler, global int2 *at) {
    red[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)]).x;
}

kernel void at_float(global float *red, read_only image2d_t image, sampler_t sampler, global float2 *at) {
    red[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)]).x;
}
