/*!
# OpenCL C 6.8 and 6.15.15.6: one kernel reads and writes the same image.
[config]
name: read_write images
clc_version: 3.0 or 2.0
need_image_support: true
require_device_features: read_write_images

[test]
name: each work-item updates its own pixel
kernel_name: in_place
dimensions: 2
global_size: 3 2
launch_count: 2
arg_in:  0 image float4 series 1 1 \
    image_type 2d image_width 3 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT \
    image_access read_write
arg_out: 0 image float4 series 9 9 \
    image_type 2d image_width 3 image_height 2 image_channel_order RGBA image_channel_data_type FLOAT

[test]
name: a fence makes a work-item see its own write
kernel_name: own_write
global_size: 4
arg_in:  0 image int4 series 1 1 \
    image_type 1d image_width 4 image_channel_order RGBA image_channel_data_type SIGNED_INT32 \
    image_access read_write
arg_out: 0 image int4 series 22 2 \
    image_type 1d image_width 4 image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: a barrier makes a group see the writes of its members
kernel_name: exchange
global_size: 4
local_size: 4
arg_in:  0 image int4 series 1 1 \
    image_type 2d image_width 4 image_height 1 image_channel_order RGBA image_channel_data_type SIGNED_INT32 \
    image_access read_write
arg_out: 1 buffer int4[] series -16 1
!*/

kernel void in_place(read_write image2d_t image) {
    int2 at = (int2)((int)get_global_id(0), (int)get_global_id(1));
    write_imagef(image, at, 3 * read_imagef(image, at));
}

kernel void own_write(read_write image1d_t image) {
    int at = get_global_id(0);
    write_imagei(image, at, read_imagei(image, at) + 10);
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
    write_imagei(image, at, read_imagei(image, at) * 2);
}

kernel void exchange(read_write image2d_t image, global int4 *out) {
    int me = get_local_id(0);
    write_imagei(image, (int2)(me, 0), -read_imagei(image, (int2)(me, 0)));
    work_group_barrier(CLK_IMAGE_MEM_FENCE);
    out[me] = read_imagei(image, (int2)(3 - me, 0)).wzyx;
}
