/*!
# OpenCL C 8.3: what a write stores for each channel data type. A normalised value may be up to 0.6 from the
# scaled float, so these inputs leave only one choice.
[config]
name: Writing each channel data type
clc_version_min: 11
need_image_support: true
global_size: 2

[test]
name: UNORM_INT8 is scaled and rounded and saturated
kernel_name: from_floats
arg_in:  1 buffer float4[] 0 0.25 0.75 1  -0.5 1.5 inf -inf
arg_out: 0 image uchar4 0 64 191 255  0 255 255 0 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type UNORM_INT8

[test]
name: NaN becomes zero as in any saturated conversion
kernel_name: from_nans
arg_in:  1 buffer float4[] repeat nan 1
arg_out: 0 image uchar4 repeat 0 255 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type UNORM_INT8

[test]
name: UNORM_INT16 is scaled and rounded and saturated
kernel_name: from_floats
arg_in:  1 buffer float4[] 0 0.25 0.75 1  -0.5 1.5 inf -inf
arg_out: 0 image ushort4 0 16384 49151 65535  0 65535 65535 0 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type UNORM_INT16

[test]
name: SNORM_INT8 is scaled and rounded and saturated
kernel_name: from_floats
arg_in:  1 buffer float4[] 0 0.25 -0.25 -0.75  1 -1 1.5 inf
arg_out: 0 image char4 0 32 -32 -95  127 -127 127 127 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type SNORM_INT8

[test]
name: SNORM_INT16 is scaled and rounded and saturated
kernel_name: from_floats
arg_in:  1 buffer float4[] 0 0.25 -0.25 -0.75  1 -1 1.5 inf
arg_out: 0 image short4 0 8192 -8192 -24575  32767 -32767 32767 32767 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type SNORM_INT16

[test]
name: HALF_FLOAT is rounded to nearest or towards zero
kernel_name: from_floats
arg_in:  1 buffer float4[] 1 -2.5 65504 0x1p-14  0x1.001p0 0x1.003p0 inf nan
arg_out: 0 image half4 1 -2.5 65504 0x1p-14  1 1|0x1.004p0 inf nan \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type HALF_FLOAT

[test]
name: FLOAT is kept as it is
kernel_name: from_floats
arg_in:  1 buffer float4[] max min 0x1p-126 0x1.000002p0  inf -inf nan -7
arg_out: 0 image float4 max min 0x1p-126 0x1.000002p0  inf -inf nan -7 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT

[test]
name: SIGNED_INT8 is saturated
kernel_name: from_ints
arg_in:  1 buffer int4[] min -129 -128 -1  127 128 256 max
arg_out: 0 image char4 min min min -1  max max max max \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type SIGNED_INT8

[test]
name: SIGNED_INT16 is saturated
kernel_name: from_ints
arg_in:  1 buffer int4[] min -32769 -32768 -1  32767 32768 65536 max
arg_out: 0 image short4 min min min -1  max max max max \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type SIGNED_INT16

[test]
name: UNSIGNED_INT8 is saturated
kernel_name: from_uints
arg_in:  1 buffer uint4[] 0 1 128 255  256 0x10000 0x80000000 max
arg_out: 0 image uchar4 0 1 128 max  max max max max \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type UNSIGNED_INT8

[test]
name: UNSIGNED_INT16 is saturated
kernel_name: from_uints
arg_in:  1 buffer uint4[] 0 1 32768 65535  65536 0x1000000 0x80000000 max
arg_out: 0 image ushort4 0 1 32768 max  max max max max \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type UNSIGNED_INT16

[test]
name: UNSIGNED_INT32 keeps all its bits
kernel_name: from_uints
arg_in:  1 buffer uint4[] 0 0x7fffffff 0x80000001 max  1 2 3 4
arg_out: 0 image uint4 0 0x7fffffff 0x80000001 max  1 2 3 4 \
    image_type 2d image_width 2 image_height 1 image_channel_order RGBA image_channel_data_type UNSIGNED_INT32

[test]
name: BGRA stores blue first
kernel_name: from_floats
arg_in:  1 buffer float4[] 1 0.2 0 0.8  0 0.4 1 0.6
arg_out: 0 image uchar4 0 51 255 204  255 102 0 153 \
    image_type 2d image_width 2 image_height 1 image_channel_order BGRA image_channel_data_type UNORM_INT8

[test]
name: R stores the first channel only
kernel_name: from_floats
arg_in:  1 buffer float4[] 1 2 3 4  5 6 7 8
arg_out: 0 image float 1 5 \
    image_type 2d image_width 2 image_height 1 image_channel_order R image_channel_data_type FLOAT

[test]
name: RG stores two channels
kernel_name: from_floats
arg_in:  1 buffer float4[] 1 2 3 4  5 6 7 8
arg_out: 0 image float2 1 2  5 6 \
    image_type 2d image_width 2 image_height 1 image_channel_order RG image_channel_data_type FLOAT
!*/

#define AT (int2)((int)get_global_id(0), 0)

// Before OpenCL 3.1 the specification only recommends that NaN gives 0, so there 0 takes its place.
#if __OPENCL_VERSION__ >= 310
#define BINDING(x) (x)
#else
#define BINDING(x) select(x, (float4)0.0f, isnan(x))
#endif

kernel void from_nans(write_only image2d_t out, global float4 *in) { write_imagef(out, AT, BINDING(in[AT.x])); }
kernel void from_floats(write_only image2d_t out, global float4 *in) { write_imagef(out, AT, in[AT.x]); }
kernel void from_ints(write_only image2d_t out, global int4 *in) { write_imagei(out, AT, in[AT.x]); }
kernel void from_uints(write_only image2d_t out, global uint4 *in) { write_imageui(out, AT, in[AT.x]); }
