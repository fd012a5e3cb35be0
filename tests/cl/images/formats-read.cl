/*!
# OpenCL C 8.3: what a read makes of each channel data type. A normalised value may be 1.5 ulp from the true
# quotient, which is at most 2 from the nearest float.
[config]
name: Reading each channel data type
clc_version_min: 11
need_image_support: true
global_size: 2

[test]
name: UNORM_INT8 is divided by 255
kernel_name: as_floats
arg_in:  1 image uchar4 1 51 127 128  200 254 17 85 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_out: 0 buffer float4[] \
    0.00392156863           0.2   0.498039216   0.501960784 \
      0.784313725   0.996078431  0.0666666667   0.333333333 tolerance 2 ulp

[test]
name: the ends of UNORM_INT8 are exact
kernel_name: as_floats
arg_in:  1 image uchar4 repeat 0 255 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_out: 0 buffer float4[] repeat 0 1

[test]
name: UNORM_INT16 is divided by 65535
kernel_name: as_floats
arg_in:  1 image ushort4 0 1 255 256  32767 32768 65534 65535 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type UNORM_INT16
arg_out: 0 buffer float4[] \
                 0 1.52590219e-05  0.00389105058  0.00390630961 \
        0.49999237     0.50000763    0.999984741              1 tolerance 2 ulp

[test]
name: SNORM_INT8 is divided by 127
kernel_name: as_floats
arg_in:  1 image char4 1 -1 64 -64  126 -126 10 -100 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type SNORM_INT8
arg_out: 0 buffer float4[] \
     0.00787401575 -0.00787401575    0.503937008   -0.503937008 \
       0.992125984   -0.992125984   0.0787401575   -0.787401575 tolerance 2 ulp

[test]
name: both lowest values of SNORM_INT8 are -1
kernel_name: as_floats
arg_in:  1 image char4 repeat -128 -127 0 127 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type SNORM_INT8
arg_out: 0 buffer float4[] repeat -1 -1 0 1

[test]
name: both lowest values of SNORM_INT16 are -1
kernel_name: as_floats
arg_in:  1 image short4 repeat -32768 -32767 0 32767 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type SNORM_INT16
arg_out: 0 buffer float4[] repeat -1 -1 0 1

[test]
name: HALF_FLOAT widens without loss
kernel_name: as_floats
arg_in:  1 image half4 1 -2.5 65504 0x1p-14  0x1.004p0 inf -inf 0 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type HALF_FLOAT
arg_out: 0 buffer float4[] 1 -2.5 65504 0x1p-14  0x1.004p0 inf -inf 0

[test]
name: FLOAT is kept as it is
kernel_name: as_floats
arg_in:  1 image float4 max min 0x1p-126 0x1.000002p0  inf -inf nan -7 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT
arg_out: 0 buffer float4[] max min 0x1p-126 0x1.000002p0  inf -inf nan -7

[test]
name: SIGNED_INT8 is extended with its sign
kernel_name: as_ints
arg_in:  1 image char4 min -1 0 max  1 2 3 -4 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type SIGNED_INT8
arg_out: 0 buffer int4[] -128 -1 0 127  1 2 3 -4

[test]
name: SIGNED_INT16 is extended with its sign
kernel_name: as_ints
arg_in:  1 image short4 min -1 0 max  1 2 3 -4 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type SIGNED_INT16
arg_out: 0 buffer int4[] -32768 -1 0 32767  1 2 3 -4

[test]
name: SIGNED_INT32 keeps all its bits
kernel_name: as_ints
arg_in:  1 image int4 min -1 0 max  16777217 2 3 -4 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 0 buffer int4[] min -1 0 max  16777217 2 3 -4

[test]
name: UNSIGNED_INT8 is extended with zeros
kernel_name: as_uints
arg_in:  1 image uchar4 0 127 128 max  1 2 3 4 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type UNSIGNED_INT8
arg_out: 0 buffer uint4[] 0 127 128 255  1 2 3 4

[test]
name: UNSIGNED_INT16 is extended with zeros
kernel_name: as_uints
arg_in:  1 image ushort4 0 32767 32768 max  1 2 3 4 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type UNSIGNED_INT16
arg_out: 0 buffer uint4[] 0 32767 32768 65535  1 2 3 4

[test]
name: UNSIGNED_INT32 keeps all its bits
kernel_name: as_uints
arg_in:  1 image uint4 0 0x7fffffff 0x80000001 max  1 2 3 4 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type UNSIGNED_INT32
arg_out: 0 buffer uint4[] 0 0x7fffffff 0x80000001 max  1 2 3 4
!*/

constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

#define AT (int2)((int)get_global_id(0), 0)

kernel void as_floats(global float4 *out, read_only image2d_t in) { out[AT.x] = read_imagef(in, exact, AT); }
kernel void as_ints(global int4 *out, read_only image2d_t in) { out[AT.x] = read_imagei(in, exact, AT); }
kernel void as_uints(global uint4 *out, read_only image2d_t in) { out[AT.x] = read_imageui(in, exact, AT); }
