// OpenCL C 6.3.7: from version 3.0, r, g, b and a are other names for x, y, z and w.

/*!
[config]
name: Components by colour
clc_version_min: 30

[test]
name: rgba reads and writes like xyzw
arg_in:  0 buffer uchar4[] 1 2 3 4   5 6 7 8
arg_out: 0 buffer uchar4[] 3 2 1 4   7 6 7 6
!*/

kernel void colours(global uchar4 *pixel) {
    pixel[0] = pixel[0].bgra;
    pixel[1].ar = pixel[1].gb;
}
