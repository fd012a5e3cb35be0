/*!
# OpenCL C 6.15.14.2: with vN, each lane is converted alone, and commas come between them.
[config]
name: printf of vectors
clc_version_min: 12

[test]
name: every width of int
kernel_name: widths
arg_in:  0 buffer int16[1] series -2 1
expect_printf: -2,-1
expect_printf: -2,-1,0
expect_printf: -2,-1,0,1
expect_printf: -2,-1,0,1,2,3,4,5
expect_printf: -2,-1,0,1,2,3,4,5,6,7,8,9,10,11,12,13

[test]
name: hh and h and l give the size of a lane
kernel_name: lengths
arg_in:  0 buffer long4[] -1 2 0x180 0x100008000
expect_printf: -1,2,-128,0 ff,2,80,0
expect_printf: -1,2,384,-32768 65535,2,384,32768
expect_printf: -1,2,384,4295000064

[test]
name: flags and precisions apply to each lane
kernel_name: floats
arg_in:  0 buffer float4[] 1 -2.5 30.25 0
expect_printf: [  1.00, -2.50, 30.25,  0.00] [+1.0e+00,-2.5e+00]

[test]
name: scalars keep their places around a 3-vector
kernel_name: mixed
arg_in:  0 buffer int4[] 1 2 3 4
expect_printf: 4 1,2,3 4 1,2,3 4
!*/

kernel void widths(global int16 *in) {
    printf("%v2hld\n%v3hld\n%v4hld\n%v8hld\n%v16hld\n", (*in).s01, (*in).s012, (*in).s0123, (*in).lo, *in);
}

kernel void lengths(global long4 *in) {
    uchar4 bytes = convert_uchar4(*in & 0xff);
    ushort4 words = convert_ushort4(*in & 0xffff);
    printf("%v4hhd %v4hhx\n%v4hd %v4hu\n%v4ld\n", as_char4(bytes), bytes, as_short4(words), words, *in);
}

kernel void floats(global float4 *in) { printf("[%6.2v4hlf] [%+.1v2hle]\n", *in, (*in).xy); }

kernel void mixed(global int4 *in) {
    int4 v = *in;
    printf("%d %v3hhd %d %v3hld %d\n", v.w, convert_char3(v.xyz), v.w, v.xyz, v.w);
}
