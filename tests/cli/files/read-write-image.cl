/*!
[config]
clc_version_min: 30
kernel_name: twice
global_size: 2

[test]
name: pass: doubled in place
arg_in:  0 image int4 series 0 1 image_type 2d image_width 2 image_height 1 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32 image_access read_write
arg_out: 0 image int4 series 0 2 image_type 2d image_width 2 image_height 1 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: fail: doubled in place
arg_in:  0 image int4 series 0 1 image_type 2d image_width 2 image_height 1 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32 image_access read_write
arg_out: 0 image int4 series 0 1 image_type 2d image_width 2 image_height 1 \
           image_channel_order RGBA image_channel_data_type SIGNED_INT32
!*/

kernel void twice(read_write image2d_t image) {
    int2 at = (int2)((int)get_global_id(0), 0);
    write_imagei(image, at, read_imagei(image, at) * 2);
}
