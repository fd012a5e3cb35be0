// OpenCL C 6.3.5 and 6.15.7: a 3-vector takes four slots, except under vload3 and vstore3.

/*!
[config]
name: The stride of 3-vectors
clc_version_min: 11
types: uchar float
widths: 3
global_size: 3

[test]
name: an array of 3-vectors steps by four elements
kernel_name: gather
arg_in:  1 buffer sgentype[12] series 0 1
arg_out: 0 buffer sgentype[] 0 1 2   4 5 6   8 9 10

[test]
name: vload3 steps by three elements
kernel_name: spread
arg_in:  1 buffer sgentype[9] series 1 1
arg_out: 0 buffer sgentype[] 1 2 3 _   4 5 6 _   7 8 9 _
!*/

kernel void gather(global sgentype *packed, global const gentype *padded) {
    vstore3(padded[get_global_id(0)], get_global_id(0), packed);
}

kernel void spread(global gentype *padded, global const sgentype *packed) {
    padded[get_global_id(0)] = vload3(get_global_id(0), packed);
}
