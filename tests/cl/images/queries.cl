/*!
# OpenCL C 6.15.15.5: the size and the format of each type of image.
[config]
name: Image queries
clc_version_min: 12
need_image_support: true

[test]
name: sizes of 1d images
kernel_name: sizes_1d
arg_in:  1 image uchar4 repeat 0 \
    image_type 1d image_width 7 image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_in:  2 image uchar4 repeat 0 \
    image_type 1d_array image_width 5 image_array_size 3 image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_out: 0 buffer int[] 7  5 3

[test]
name: width of a 1d image in a buffer
kernel_name: size_1d_buffer
arg_in:  1 image uchar4 repeat 0 \
    image_type 1d_buffer image_width 9 image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_out: 0 buffer int[] 9

[test]
name: sizes of 2d images
kernel_name: sizes_2d
arg_in:  1 image uchar4 repeat 0 \
    image_type 2d image_width 7 image_height 2 image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_in:  2 image uchar4 repeat 0 \
    image_type 2d_array image_width 5 image_height 4 image_array_size 3 \
    image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_out: 0 buffer int[] 7 2 7 2  5 4 5 4 3

[test]
name: sizes of a 3d image end in zero
kernel_name: sizes_3d
arg_in:  1 image uchar4 repeat 0 \
    image_type 3d image_width 5 image_height 4 image_depth 3 \
    image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_out: 0 buffer int[] 5 4 3  5 4 3 0

[test]
name: the format BGRA UNORM_INT8
kernel_name: format
arg_in:  1 image uchar4 repeat 0 \
    image_type 2d image_width 1 image_height 1 image_channel_order BGRA image_channel_data_type UNORM_INT8
arg_out: 0 buffer int[] 0 1  1 0 0

[test]
name: the format RGBA SIGNED_INT16
kernel_name: format
arg_in:  1 image short4 repeat 0 \
    image_type 2d image_width 1 image_height 1 image_channel_order RGBA image_channel_data_type SIGNED_INT16
arg_out: 0 buffer int[] 1 0  0 1 0

[test]
name: a write-only image answers too
kernel_name: of_output
arg_out: 0 image int4 2 1 1 1  _ _ _ _ \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type SIGNED_INT32
!*/

kernel void sizes_1d(global int *out, read_only image1d_t image, read_only image1d_array_t array) {
    out[0] = get_image_width(image);
    out[1] = get_image_width(array);
    out[2] = get_image_array_size(array);
}

kernel void size_1d_buffer(global int *out, read_only image1d_buffer_t image) { *out = get_image_width(image); }

kernel void sizes_2d(global int *out, read_only image2d_t image, read_only image2d_array_t array) {
    vstore4((int4)(get_image_width(image), get_image_height(image), get_image_dim(image)), 0, out);
    vstore4((int4)(get_image_width(array), get_image_height(array), get_image_dim(array)), 1, out);
    out[8] = get_image_array_size(array);
}

kernel void sizes_3d(global int *out, read_only image3d_t image) {
    vstore3((int3)(get_image_width(image), get_image_height(image), get_image_depth(image)), 0, out);
    vstore4(get_image_dim(image), 0, out + 3);
}

kernel void format(global int *out, read_only image2d_t image) {
    int order = get_image_channel_order(image), type = get_image_channel_data_type(image);
    out[0] = order == CLK_RGBA;
    out[1] = order == CLK_BGRA;
    out[2] = type == CLK_UNORM_INT8;
    out[3] = type == CLK_SIGNED_INT16;
    out[4] = type == CLK_FLOAT;
}

kernel void of_output(write_only image2d_t image) {
    int is_rgba = get_image_channel_order(image) == CLK_RGBA;
    int is_int = get_image_channel_data_type(image) == CLK_SIGNED_INT32;
    write_imagei(image, (int2)(0), (int4)(get_image_dim(image), is_rgba, is_int));
}
