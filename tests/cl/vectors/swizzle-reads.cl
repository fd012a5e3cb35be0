// OpenCL C 6.3.7: components are picked by letter or by number, in any order and any number of times.

/*!
[config]
name: Reading components
clc_version_min: 11

[test]
name: letters permute, repeat and nest
kernel_name: letters
arg_in:  1 buffer int4[] 10 20 30 40
arg_out: 0 buffer int4[] 40 30 20 10   10 10 20 20   30 10 30 10   30 40 40 20   50 50 50 50

[test]
name: numbers reach all sixteen lanes, in either letter case
kernel_name: numbers
arg_in:  1 buffer uchar16[1] series 100 1
arg_out: 0 buffer uchar16[] \
    115 114 113 112 111 110 109 108 107 106 105 104 103 102 101 100 \
    110 111 112 113 114 115 100 109 101 101 101 101 102 102 103 103
!*/

kernel void letters(global int4 *out, global const int4 *in) {
    int4 v = *in;
    int2 narrow = v.zx;
    out[0] = v.wzyx;
    out[1] = v.xxyy;
    out[2] = narrow.xyxy;
    out[3] = v.yzw.yzzx;
    out[4] = (v + v.wzyx).wwxx;
}

kernel void numbers(global uchar16 *out, global const uchar16 *in) {
    uchar16 v = *in;
    out[0] = v.sfedcba9876543210;
    out[1] = (uchar16)(v.SABCDEF09, v.s0123.s11112233);
}
