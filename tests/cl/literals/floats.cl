// OpenCL C 6.3.1 and C99 6.4.4.2: decimal and hexadecimal floating constants.

/*!
[config]
name: Float literals

[test]
name: every decimal spelling
kernel_name: decimal
arg_out: 0 buffer float[] 1.5 0.5 3 1000 0.25 125 -0.0 exact

[test]
name: hexadecimal literals are exact up to the ends of the range
kernel_name: hexadecimal
arg_out: 0 buffer float[] 12 0.5 255 0x1.000002p0 0x1.fffffep127 0x1p-126 exact
!*/

kernel void decimal(global float *out) {
    *out++ = 1.5f;
    *out++ = .5f;
    *out++ = 3.F;
    *out++ = 1e3f;
    *out++ = 25E-2f;
    *out++ = 01.25e+2f;
    *out++ = -0.0f;
}

kernel void hexadecimal(global float *out) {
    *out++ = 0x1.8p3f;
    *out++ = 0x.8p0f;
    *out++ = 0XFFP+0F;
    *out++ = 0x1.000002p0f;
    *out++ = 0x1.fffffep127f;
    *out++ = 0x1p-126f;
}
