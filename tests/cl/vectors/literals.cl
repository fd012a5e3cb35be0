// OpenCL C 6.3.6: a vector literal takes scalars and smaller vectors, in memory order.

/*!
[config]
name: Vector literals
clc_version_min: 11
kernel_name: four
types: char float

[test]
name: every way to fill four lanes
arg_in:  1 buffer gentype[] 1 2 3 4
arg_out: 0 buffer gentype[] \
    1 2 3 4 1 2 4 3 4 1 2 3 4 3 1 2 \
    3 4 1 2 2 3 4 1 1 2 3 4 3 3 3 3

[test]
name: sixteen lanes from parts of every width
kernel_name: sixteen
arg_in:  1 buffer gentype[16] series 1 1
arg_out: 0 buffer gentype[] 16   1 2 3   9 10   1 2 3 4 5 6 7 8   15 16
!*/

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define VECTOR(width) JOIN(gentype, width)

kernel void four(global VECTOR(4) *out, global const gentype *in) {
    gentype a = in[0], b = in[1], c = in[2], d = in[3];
    VECTOR(2) ab = (VECTOR(2))(a, b);
    VECTOR(3) bcd = (VECTOR(3))(b, c, d);
    *out++ = (VECTOR(4))(a, b, c, d);
    *out++ = (VECTOR(4))(ab, d, c);
    *out++ = (VECTOR(4))(d, ab, c);
    *out++ = (VECTOR(4))(d, c, ab);
    *out++ = (VECTOR(4))((VECTOR(2))(c, d), ab);
    *out++ = (VECTOR(4))(bcd, a);
    *out++ = (VECTOR(4))(a, bcd);
    *out++ = (VECTOR(4))(c);
}

kernel void sixteen(global VECTOR(16) *out, global const VECTOR(16) *in) {
    VECTOR(16) v = *in;
    *out = (VECTOR(16))(v.sf, v.s012, v.s89, v.lo, v.sef);
}
