/*!
# OpenCL C 6.15.15.4: writes to a 3D image, which a later launch reads.
[config]
name: Writing a 3D image
clc_version_min: 12
need_image_support: true
require_device_extensions: cl_khr_3d_image_writes

[test]
name: one launch writes a volume and the next reads it
kernel_name: fill
dimensions: 3
global_size: 5 3 2
arg_in:  1 buffer uint4[] series 1 1
arg_out: 0 image uchar4 series 1 1 \
    image_type 3d image_width 5 image_height 3 image_depth 2 \
    image_channel_order RGBA image_channel_data_type UNSIGNED_INT8 as volume

[launch]
kernel_name: drain
arg_in:  0 shared volume
arg_out: 1 buffer uint4[] series 1 1
!*/

#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

#define AT (int4)((int)get_global_id(0), (int)get_global_id(1), (int)get_global_id(2), 0)
#define PLACE ((get_global_id(2) * 3 + get_global_id(1)) * 5 + get_global_id(0))

kernel void fill(write_only image3d_t volume, global uint4 *in) { write_imageui(volume, AT, in[PLACE]); }
kernel void drain(read_only image3d_t volume, global uint4 *out) { out[PLACE] = read_imageui(volume, AT); }
