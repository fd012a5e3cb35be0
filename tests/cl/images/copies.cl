/*!
# OpenCL C 6.15.15.3 and 6.15.15.4: reads without a sampler, and writes, on each type of image. Every kernel
# mirrors all axes and the channels, which reverses the data. The extents differ, so that swapped axes show.
[config]
name: Reading and writing each type of image
clc_version_min: 12
need_image_support: true

[test]
name: a 1d image
kernel_name: of_1d
global_size: 7
arg_in:  0 image int4 series 1 1 \
    image_type 1d image_width 7 image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 28 -1 \
    image_type 1d image_width 7 image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: a 1d image in a buffer
kernel_name: of_1d_buffer
global_size: 7
arg_in:  0 image int4 series 1 1 \
    image_type 1d_buffer image_width 7 image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 28 -1 \
    image_type 1d_buffer image_width 7 image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: an array of 1d images
kernel_name: of_1d_array
dimensions: 2
global_size: 5 3
arg_in:  0 image int4 series 1 1 \
    image_type 1d_array image_width 5 image_array_size 3 image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 60 -1 \
    image_type 1d_array image_width 5 image_array_size 3 image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: a 2d image
kernel_name: of_2d
dimensions: 2
global_size: 5 3
arg_in:  0 image int4 series 1 1 \
    image_type 2d image_width 5 image_height 3 image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 60 -1 \
    image_type 2d image_width 5 image_height 3 image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: a 2d image whose rows are long and odd
kernel_name: of_2d
dimensions: 2
global_size: 259 3
arg_in:  0 image int4 series 1 1 \
    image_type 2d image_width 259 image_height 3 image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 3108 -1 \
    image_type 2d image_width 259 image_height 3 image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: an array of 2d images
kernel_name: of_2d_array
dimensions: 3
global_size: 5 3 2
arg_in:  0 image int4 series 1 1 \
    image_type 2d_array image_width 5 image_height 3 image_array_size 2 \
    image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 120 -1 \
    image_type 2d_array image_width 5 image_height 3 image_array_size 2 \
    image_channel_order RGBA image_channel_data_type SIGNED_INT32
!*/

#define AT(d) ((int)get_global_id(d))
#define OPPOSITE(d) ((int)get_global_size(d) - 1 - AT(d))

kernel void of_1d(read_only image1d_t in, write_only image1d_t out) {
    write_imagei(out, OPPOSITE(0), read_imagei(in, AT(0)).wzyx);
}

kernel void of_1d_buffer(read_only image1d_buffer_t in, write_only image1d_buffer_t out) {
    write_imagei(out, OPPOSITE(0), read_imagei(in, AT(0)).wzyx);
}

kernel void of_1d_array(read_only image1d_array_t in, write_only image1d_array_t out) {
    write_imagei(out, (int2)(OPPOSITE(0), OPPOSITE(1)), read_imagei(in, (int2)(AT(0), AT(1))).wzyx);
}

kernel void of_2d(read_only image2d_t in, write_only image2d_t out) {
    write_imagei(out, (int2)(OPPOSITE(0), OPPOSITE(1)), read_imagei(in, (int2)(AT(0), AT(1))).wzyx);
}

kernel void of_2d_array(read_only image2d_array_t in, write_only image2d_array_t out) {
    int4 pixel = read_imagei(in, (int4)(AT(0), AT(1), AT(2), 0));
    write_imagei(out, (int4)(OPPOSITE(0), OPPOSITE(1), OPPOSITE(2), 0), pixel.wzyx);
}
