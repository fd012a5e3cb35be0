/*!
[config]
clc_version_min: 12
require_device_extensions: cl_khr_3d_image_writes

# Each kernel adds 100 to every pixel, so a size that reaches the wrong axis leaves some unwritten.

[test]
name: pass: 1d
kernel_name: add_1d
dimensions: 1
global_size: 2
arg_in:  0 image int4 series 0 1 image_type 1d image_width 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 100 1 image_type 1d image_width 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: fail: 1d
kernel_name: add_1d
dimensions: 1
global_size: 2
arg_in:  0 image int4 series 0 1 image_type 1d image_width 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 101 1 image_type 1d image_width 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: pass: 1d_buffer
kernel_name: add_1d_buffer
dimensions: 1
global_size: 2
arg_in:  0 image int4 series 0 1 image_type 1d_buffer image_width 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 100 1 image_type 1d_buffer image_width 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: fail: 1d_buffer
kernel_name: add_1d_buffer
dimensions: 1
global_size: 2
arg_in:  0 image int4 series 0 1 image_type 1d_buffer image_width 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 101 1 image_type 1d_buffer image_width 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: pass: 1d_array
kernel_name: add_1d_array
dimensions: 2
global_size: 3 2
arg_in:  0 image int4 series 0 1 image_type 1d_array image_width 3 image_array_size 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 100 1 image_type 1d_array image_width 3 image_array_size 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: fail: 1d_array
kernel_name: add_1d_array
dimensions: 2
global_size: 3 2
arg_in:  0 image int4 series 0 1 image_type 1d_array image_width 3 image_array_size 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 101 1 image_type 1d_array image_width 3 image_array_size 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: pass: 2d_array
kernel_name: add_2d_array
dimensions: 3
global_size: 4 3 2
arg_in:  0 image int4 series 0 1 image_type 2d_array image_width 4 image_height 3 image_array_size 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 100 1 image_type 2d_array image_width 4 image_height 3 image_array_size 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: fail: 2d_array
kernel_name: add_2d_array
dimensions: 3
global_size: 4 3 2
arg_in:  0 image int4 series 0 1 image_type 2d_array image_width 4 image_height 3 image_array_size 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 101 1 image_type 2d_array image_width 4 image_height 3 image_array_size 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: pass: 3d
kernel_name: add_3d
dimensions: 3
global_size: 4 3 2
arg_in:  0 image int4 series 0 1 image_type 3d image_width 4 image_height 3 image_depth 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 100 1 image_type 3d image_width 4 image_height 3 image_depth 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: fail: 3d
kernel_name: add_3d
dimensions: 3
global_size: 4 3 2
arg_in:  0 image int4 series 0 1 image_type 3d image_width 4 image_height 3 image_depth 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 series 101 1 image_type 3d image_width 4 image_height 3 image_depth 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: pass: one launch reads the image that another wrote
kernel_name: add_1d
global_size: 2
arg_in:  0 image int4 repeat 1 image_type 1d image_width 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 repeat 101 image_type 1d image_width 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32 as middle
[launch]
arg_in:  0 shared middle
arg_out: 1 image int4 repeat 201 image_type 1d image_width 2 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: skip: a format that the device lacks
kernel_name: add_3d
arg_in:  0 image int2 0 0 image_type 3d image_width 1 image_height 1 image_depth 1 \
           image_channel_order RGx image_channel_data_type SIGNED_INT32
arg_out: 1 image int4 repeat 0 image_type 3d image_width 1 image_height 1 image_depth 1 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32
!*/

#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#define AT ((int4)((int)get_global_id(0), (int)get_global_id(1), (int)get_global_id(2), 0))

kernel void add_1d(read_only image1d_t in, write_only image1d_t out) {
    write_imagei(out, AT.x, read_imagei(in, AT.x) + 100);
}

kernel void add_1d_buffer(read_only image1d_buffer_t in, write_only image1d_buffer_t out) {
    write_imagei(out, AT.x, read_imagei(in, AT.x) + 100);
}

kernel void add_1d_array(read_only image1d_array_t in, write_only image1d_array_t out) {
    write_imagei(out, AT.xy, read_imagei(in, AT.xy) + 100);
}

kernel void add_2d_array(read_only image2d_array_t in, write_only image2d_array_t out) {
    write_imagei(out, AT, read_imagei(in, AT) + 100);
}

kernel void add_3d(read_only image3d_t in, write_only image3d_t out) {
    write_imagei(out, AT, read_imagei(in, AT) + 100);
}
