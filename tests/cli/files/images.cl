/*!
[config]
need_image_support: true
kernel_name: sample

[test]
name: pass: nearest, clamped to the edge
arg_in:  1 image float4 1 2 3 4  5 6 7 8 image_type 2d image_width 2 image_height 1 \
           image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords 0 addressing_mode clamp_to_edge filter_mode nearest
arg_in:  3 float2 9.5 0.5
arg_out: 0 buffer float4[1] 5 6 7 8

[test]
name: fail: the border is not the edge
arg_in:  1 image float4 1 2 3 4  5 6 7 8 image_type 2d image_width 2 image_height 1 \
           image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords 0 addressing_mode clamp filter_mode nearest
arg_in:  3 float2 9.5 0.5
arg_out: 0 buffer float4[1] 5 6 7 8

[test]
name: pass: linear
arg_in:  1 image float4 1 2 3 4  5 6 7 8 image_type 2d image_width 2 image_height 1 \
           image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode LINEAR
arg_in:  3 float2 1.0 0.5
arg_out: 0 buffer float4[1] 3 4 5 6 tolerance 0.05

[test]
name: pass: normalised, repeated, in the second row
arg_in:  1 image uchar4 0 0 0 0  0 0 0 0  255 0 51 255  0 0 0 0 image_type 2d image_width 2 image_height 2 \
           image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_in:  2 sampler normalized_coords true addressing_mode repeat filter_mode nearest
arg_in:  3 float2 1.25 0.75
arg_out: 0 buffer float4[1] 1 0 0.2 1 tolerance 2 ulp

[test]
name: pass: an output
kernel_name: paint
dimensions: 2
global_size: 2 2 0
arg_out: 0 image uchar4 0 0 7 9  1 0 7 9  0 1 7 9  1 1 7 9 image_type 2d image_width 2 image_height 2 \
           image_channel_order RGBA image_channel_data_type UNSIGNED_INT8

[test]
name: fail: a row that is never written
kernel_name: paint
dimensions: 2
global_size: 2 1 0
arg_out: 0 image uchar4 0 0 7 9  1 0 7 9  0 0 0 0  0 0 0 0 image_type 2d image_width 2 image_height 2 \
           image_channel_order RGBA image_channel_data_type UNSIGNED_INT8

[test]
name: skip: a format that the device lacks
kernel_name: paint
arg_out: 0 image uchar2 0 0 image_type 2d image_width 1 image_height 1 \
           image_channel_order RGx image_channel_data_type UNSIGNED_INT8

[test]
name: skip: wider than any device allows
kernel_name: paint
arg_out: 0 image uchar4 repeat 0 image_type 2d image_width 10000000 image_height 1 \
           image_channel_order RGBA image_channel_data_type UNSIGNED_INT8
!*/

kernel void sample(global float4 *out, read_only image2d_t image, sampler_t sampler, float2 at) {
    *out = read_imagef(image, sampler, at);
}

kernel void paint(write_only image2d_t image) {
    int2 at = (int2)((int)get_global_id(0), (int)get_global_id(1));
    write_imageui(image, at, (uint4)(at.x, at.y, 7, 9));
}
