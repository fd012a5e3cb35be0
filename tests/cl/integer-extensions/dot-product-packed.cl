/*!
# OpenCL C 6.15.3: dot products of four bytes, packed into a uint. u is an unsigned operand, and s a signed one.
# The first inputs are all pairs of 127, 128, 254 and 255, and the accumulators lie near each end of both ranges.
[config]
name: Dot products of packed bytes
clc_version_min: 30
require_device_extensions: cl_khr_integer_dot_product
require_device_features: integer_dot_product_input_4x8bit_packed

[test]
name: the macros are defined
kernel_name: macros
arg_out: 0 buffer int[2] repeat 1

[test]
name: each operand is extended by its own sign
kernel_name: products
global_size: 256
arg_in:  a   buffer uchar4[] = \
    i < 64 ? (uchar4)(127 + i % 2 + i / 2 % 2 * 127) : (uchar4)(i * 37, i * 101 + 7, i * i, 255 - i * 3)
arg_in:  b   buffer uchar4[] = \
    i < 64 ? (uchar4)(127 + i / 4 % 2 + i / 8 % 2 * 127) : (uchar4)(i * 59 + 3, i * i * 5, 77 - i * 11, i * 201)
arg_out: uu  buffer uint[] = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w
arg_out: ss  buffer int[] = (char)a.x * (char)b.x + (char)a.y * (char)b.y + (char)a.z * (char)b.z + (char)a.w * (char)b.w
arg_out: us  buffer int[] = a.x * (char)b.x + a.y * (char)b.y + a.z * (char)b.z + a.w * (char)b.w
arg_out: su  buffer int[] = (char)a.x * b.x + (char)a.y * b.y + (char)a.z * b.z + (char)a.w * b.w

[test]
name: only the sum with the accumulator saturates
kernel_name: accumulate
global_size: 256
arg_in:  a   buffer uchar4[] = \
    i < 64 ? (uchar4)(127 + i % 2 + i / 2 % 2 * 127) : (uchar4)(i * 37, i * 101 + 7, i * i, 255 - i * 3)
arg_in:  b   buffer uchar4[] = \
    i < 64 ? (uchar4)(127 + i / 4 % 2 + i / 8 % 2 * 127) : (uchar4)(i * 59 + 3, i * i * 5, 77 - i * 11, i * 201)
arg_in:  acc buffer int[] = \
    i / 16 % 4 == 0 ? max - i * 40 : i / 16 % 4 == 1 ? min + i * 40 : i / 16 % 4 == 2 ? -400 * i : i
arg_out: uu  buffer uint[] = add_sat((uint)(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w), (uint)acc)
arg_out: ss  buffer int[] = \
    add_sat((char)a.x * (char)b.x + (char)a.y * (char)b.y + (char)a.z * (char)b.z + (char)a.w * (char)b.w, acc)
arg_out: us  buffer int[] = add_sat(a.x * (char)b.x + a.y * (char)b.y + a.z * (char)b.z + a.w * (char)b.w, acc)
arg_out: su  buffer int[] = add_sat((char)a.x * b.x + (char)a.y * b.y + (char)a.z * b.z + (char)a.w * b.w, acc)
!*/

kernel void macros(global int *out) {
#ifdef cl_khr_integer_dot_product
    out[0] = 1;
#endif
#if __opencl_c_integer_dot_product_input_4x8bit_packed >= 1
    out[1] = 1;
#endif
}

kernel void products(global uint *uu, global int *ss, global int *us, global int *su,
                     global uchar4 *a, global uchar4 *b) {
    size_t i = get_global_id(0);
    uu[i] = dot_4x8packed_uu_uint(as_uint(a[i]), as_uint(b[i]));
    ss[i] = dot_4x8packed_ss_int(as_uint(a[i]), as_uint(b[i]));
    us[i] = dot_4x8packed_us_int(as_uint(a[i]), as_uint(b[i]));
    su[i] = dot_4x8packed_su_int(as_uint(a[i]), as_uint(b[i]));
}

kernel void accumulate(global uint *uu, global int *ss, global int *us, global int *su,
                       global uchar4 *a, global uchar4 *b, global int *acc) {
    size_t i = get_global_id(0);
    uu[i] = dot_acc_sat_4x8packed_uu_uint(as_uint(a[i]), as_uint(b[i]), as_uint(acc[i]));
    ss[i] = dot_acc_sat_4x8packed_ss_int(as_uint(a[i]), as_uint(b[i]), acc[i]);
    us[i] = dot_acc_sat_4x8packed_us_int(as_uint(a[i]), as_uint(b[i]), acc[i]);
    su[i] = dot_acc_sat_4x8packed_su_int(as_uint(a[i]), as_uint(b[i]), acc[i]);
}
