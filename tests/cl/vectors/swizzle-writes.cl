// OpenCL C 6.3.7 and 6.5.15: a store to some components leaves the others alone.

/*!
[config]
name: Writing components
clc_version_min: 11
types: uchar float
widths: 4

[test]
name: lanes are stored in the order of their letters
kernel_name: store
arg_in:  0 buffer gentype[4] repeat 1 2 3 4
arg_out: 0 buffer gentype[4] 1 2 9 4   8 2 3 7   1 7 5 6   3 2 8 4

[test]
name: the right side is read whole before any lane is stored
kernel_name: overlap
arg_in:  0 buffer gentype[3] repeat 1 2 3 4
arg_out: 0 buffer gentype[3] 4 3 2 1   1 1 2 3   4 2 4 4
!*/

kernel void store(global gentype *v) {
    gentype from = v[0] + (sgentype)4;
    v[0].z = 9;
    v[1].wx = from.zw;
    v[2].zwy = from.xyz;
    v[3].s20 = ((gentype)(8, 3, 0, 0)).xy;
}

kernel void overlap(global gentype *v) {
    v[0].wzyx = v[0];
    v[1].yzw = v[1].xyz;
    v[2].xz += v[2].zx;
}
