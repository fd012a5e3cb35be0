/*!
# OpenCL C 6.15.15.1 and 6.15.15.7: where each channel order puts its channels, and which border it has.
[config]
name: Channel orders and their borders
clc_version_min: 11
need_image_support: true
kernel_name: as_floats
global_size: 3

# The kernels read both pixels, and then the border.

[test]
name: RGBA has a transparent border
arg_in:  1 image float4 1 2 3 4  5 6 7 8 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT
arg_out: 0 buffer float4[] 1 2 3 4  5 6 7 8  0 0 0 0

[test]
name: BGRA holds blue first
arg_in:  1 image uchar4 255 0 0 0  0 255 255 0 \
    image_type 2d image_width 2 image_height 1 image_channel_order BGRA image_channel_data_type UNORM_INT8
arg_out: 0 buffer float4[] 0 0 1 0  1 1 0 0  0 0 0 0

[test]
name: ARGB holds alpha first
arg_in:  1 image uchar4 255 0 0 0  0 255 255 0 \
    image_type 2d image_width 2 image_height 1 image_channel_order ARGB image_channel_data_type UNORM_INT8
arg_out: 0 buffer float4[] 0 0 0 1  1 1 0 0  0 0 0 0

[test]
name: R is opaque and so is its border
arg_in:  1 image float 2 3 \
    image_type 2d image_width 2 image_height 1 image_channel_order R image_channel_data_type FLOAT
arg_out: 0 buffer float4[] 2 0 0 1  3 0 0 1  0 0 0 1

[test]
name: R of integers has the alpha 1
kernel_name: as_uints
arg_in:  1 image uint 2 3 \
    image_type 2d image_width 2 image_height 1 image_channel_order R image_channel_data_type UNSIGNED_INT32
arg_out: 0 buffer uint4[] 2 0 0 1  3 0 0 1  0 0 0 1

[test]
name: RG is opaque and so is its border
arg_in:  1 image float2 2 3  4 5 \
    image_type 2d image_width 2 image_height 1 image_channel_order RG image_channel_data_type FLOAT
arg_out: 0 buffer float4[] 2 3 0 1  4 5 0 1  0 0 0 1

[test]
name: A has no colour
arg_in:  1 image float 2 3 \
    image_type 2d image_width 2 image_height 1 image_channel_order A image_channel_data_type FLOAT
arg_out: 0 buffer float4[] 0 0 0 2  0 0 0 3  0 0 0 0

[test]
name: INTENSITY fills all four channels
arg_in:  1 image float 2 3 \
    image_type 2d image_width 2 image_height 1 image_channel_order INTENSITY image_channel_data_type FLOAT
arg_out: 0 buffer float4[] 2 2 2 2  3 3 3 3  0 0 0 0

[test]
name: LUMINANCE fills the three colours
arg_in:  1 image float 2 3 \
    image_type 2d image_width 2 image_height 1 image_channel_order LUMINANCE image_channel_data_type FLOAT
arg_out: 0 buffer float4[] 2 2 2 1  3 3 3 1  0 0 0 1
!*/

constant sampler_t bordered = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

#define AT (int2)((int)get_global_id(0), 0)

kernel void as_floats(global float4 *out, read_only image2d_t in) { out[AT.x] = read_imagef(in, bordered, AT); }
kernel void as_uints(global uint4 *out, read_only image2d_t in) { out[AT.x] = read_imageui(in, bordered, AT); }
