// OpenCL C 6.3.1 and 6.15.7: every device can keep halves in memory, with or without cl_khr_fp16.

/*!
[config]
name: Half as a storage format
global_size: 4

[test]
name: loads are exact, subnormals too
kernel_name: load
arg_in:  1 buffer ushort[] 0x3c01 0xfbff 0x0001 0x7c00
arg_out: 0 buffer float[] 0x1.004p0 -65504 0x1p-24 inf

[test]
name: stores round to the nearest half and ties to even
kernel_name: store
arg_in:  1 buffer float[] 0x1.002p0 0x1.006p0 0x1.0021p0 -2
arg_out: 0 buffer ushort[] 0x3c00 0x3c02 0x3c01 0xc000

[test]
name: stores keep subnormals and overflow to infinity
kernel_name: store
arg_in:  1 buffer float[] 0x1p-24 0x1.8p-15 65519 65520
arg_out: 0 buffer ushort[] 0x0001 0x0300 0x7bff 0x7c00
!*/

kernel void load(global float *out, global const half *in) {
    out[get_global_id(0)] = vload_half(get_global_id(0), in);
}

kernel void store(global half *out, global const float *in) {
    vstore_half(in[get_global_id(0)], get_global_id(0), out);
}
