/*!
# OpenCL C 8.2: addressing and filtering along the one axis of a 1D image.
[config]
name: Sampling a 1D image
clc_version_min: 12
need_image_support: true

# The kernel keeps the red channel, which is 10 14 18 22.

[test]
name: clamp takes the border at both ends
global_size: 5
arg_in:  1 image float4 series 10 1 \
    image_type 1d image_width 4 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp filter_mode nearest
arg_in:  3 buffer float[] -0.5 0 2.75 3.5 4
arg_out: 0 buffer float[] 0 10 18 22 0

[test]
name: mirrored_repeat flips at each whole number
global_size: 4
arg_in:  1 image float4 series 10 1 \
    image_type 1d image_width 4 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode mirrored_repeat filter_mode nearest
arg_in:  3 buffer float[] 0.375 1.125 -0.375 2.625
arg_out: 0 buffer float[] 14 22 14 18

[test]
name: the linear filter blends two pixels
global_size: 5
arg_in:  1 image float4 series 10 1 \
    image_type 1d image_width 4 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp_to_edge filter_mode linear
arg_in:  3 buffer float[] 0 1 1.75 2.5 9
arg_out: 0 buffer float[] 10 12 15 18 22 tolerance 0.125

[test]
name: repeat blends the two ends
global_size: 4
arg_in:  1 image float4 series 10 1 \
    image_type 1d image_width 4 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode repeat filter_mode linear
arg_in:  3 buffer float[] 0 0.0625 1.5 -0.0625
arg_out: 0 buffer float[] 16 13 16 19 tolerance 0.125
!*/

kernel void sample(global float *red, read_only image1d_t image, sampler_t sampler, global float *at) {
    red[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)]).x;
}
