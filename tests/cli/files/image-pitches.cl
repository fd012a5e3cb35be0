/*!
[config]
clc_version_min: 12

[test]
name: pass: rows going in
kernel_name: from_plane
global_size: 4
arg_in:  1 image uchar4 series 0 1 image_type 2d image_width 2 image_height 2 image_row_pitch 20 \
           image_channel_order RGBA image_channel_data_type UNSIGNED_INT8
arg_out: 0 buffer uint4[4] series 0 1

[test]
name: pass: rows and slices going in
kernel_name: from_volume
global_size: 8
arg_in:  1 image uchar4 series 0 1 image_type 3d image_width 2 image_height 2 image_depth 2 \
           image_row_pitch 12 image_slice_pitch 48 image_channel_order RGBA image_channel_data_type UNSIGNED_INT8
arg_out: 0 buffer uint4[8] series 0 1

[test]
name: pass: rows and slices coming out
kernel_name: to_layers
global_size: 8
arg_out: 0 image uchar4 series 0 1 image_type 2d_array image_width 2 image_height 2 image_array_size 2 \
           image_row_pitch 12 image_slice_pitch 36 image_channel_order RGBA image_channel_data_type UNSIGNED_INT8
!*/

#define AT (int4)((int)get_global_id(0) % 2, (int)get_global_id(0) / 2 % 2, (int)get_global_id(0) / 4, 0)

kernel void from_plane(global uint4 *out, read_only image2d_t image) {
    out[get_global_id(0)] = read_imageui(image, (AT).xy);
}

kernel void from_volume(global uint4 *out, read_only image3d_t image) {
    out[get_global_id(0)] = read_imageui(image, AT);
}

kernel void to_layers(write_only image2d_array_t image) {
    write_imageui(image, AT, (uint4)(0, 1, 2, 3) + 4 * (uint)get_global_id(0));
}
