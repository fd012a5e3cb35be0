/*!
# OpenCL C 6.8 and 6.15.15.1: the ways in which images and samplers reach the place where they are used.
[config]
name: Images and samplers as arguments and constants
clc_version_min: 11
need_image_support: true

[test]
name: samplers from the program and the kernel and the host differ
kernel_name: three_samplers
arg_in:  1 image float4 series 10 0.25 \
    image_type 2d image_width 4 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords true addressing_mode clamp_to_edge filter_mode nearest
arg_in:  3 float2 1.375 0.5
arg_out: 0 buffer float[] 11 12 13

[test]
name: a function takes an image and a sampler
kernel_name: through_function
arg_in:  1 image float4 series 10 0.25 \
    image_type 2d image_width 4 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 image float4 series 50 0.25 \
    image_type 2d image_width 4 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  3 sampler normalized_coords false addressing_mode clamp_to_edge filter_mode nearest
arg_in:  4 int 2
arg_out: 0 buffer float[] 12 53

[test]
name: unused images and samplers keep their places
kernel_name: unused
arg_in:  1 image float4 series 10 0.25 \
    image_type 2d image_width 4 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 sampler normalized_coords false addressing_mode clamp filter_mode nearest
arg_in:  3 image float4 series 50 0.25 \
    image_type 2d image_width 4 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  4 sampler normalized_coords false addressing_mode clamp_to_edge filter_mode nearest
arg_in:  5 int 9
arg_out: 0 buffer float[] 53

[test]
name: an argument chooses the float read
kernel_name: either_read
arg_in:  1 image float4 series 10 0.25 \
    image_type 2d image_width 4 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT
arg_in:  2 int 1
arg_out: 0 buffer float4[] 11 11.25 11.5 11.75

[test]
name: an argument chooses the integer read
kernel_name: either_read
arg_in:  1 image short4 series -10 3 \
    image_type 2d image_width 4 image_height 1 image_channel_order RGBA image_channel_data_type SIGNED_INT16
arg_in:  2 int 0
arg_out: 0 buffer float4[] 2 5 8 11

[test]
name: one launch writes an image and the next reads it
kernel_name: fill
global_size: 4
arg_in:  1 buffer float4[] series 1 1
arg_out: 0 image float4 series 1 1 \
    image_type 2d image_width 4 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT as picture

[launch]
kernel_name: either_read
global_size: 1
arg_in:  1 shared picture
arg_in:  2 int 1
arg_out: 0 buffer float4[] 5 6 7 8
!*/

constant sampler_t wrapping = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void three_samplers(global float *out, read_only image2d_t image, sampler_t passed, float2 at) {
    const sampler_t mirroring = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;
    out[0] = read_imagef(image, wrapping, at).x;
    out[1] = read_imagef(image, mirroring, at).x;
    out[2] = read_imagef(image, passed, at).x;
}

float red(read_only image2d_t image, sampler_t sampler, int x) { return read_imagef(image, sampler, (int2)(x, 0)).x; }

kernel void through_function(global float *out, read_only image2d_t a, read_only image2d_t b, sampler_t passed, int x) {
    out[0] = red(a, exact, x);
    out[1] = red(b, passed, x + 5);
}

kernel void unused(global float *out, read_only image2d_t idle_image, sampler_t idle_sampler,
                   read_only image2d_t image, sampler_t sampler, int x) {
    *out = read_imagef(image, sampler, (int2)(x, 0)).x;
}

kernel void either_read(global float4 *out, read_only image2d_t image, int is_float) {
    if (is_float) *out = read_imagef(image, exact, (int2)(1, 0));
    else *out = convert_float4(read_imagei(image, exact, (int2)(1, 0)));
}

kernel void fill(write_only image2d_t image, global float4 *in) {
    write_imagef(image, (int2)((int)get_global_id(0), 0), in[get_global_id(0)]);
}
