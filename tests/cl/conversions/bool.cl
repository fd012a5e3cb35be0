// OpenCL C 6.3.1 and 6.4.2, C99 6.3.1.2: conversions to and from bool.

/*!
[config]
name: Conversions to and from bool
kernel_name: to_bool

[test]
name: anything but zero becomes 1, with no truncation first
arg_in:  1 buffer int[] 0x100
arg_in:  2 buffer float[] 0.25
arg_out: 0 buffer int[] 1 1 2

[test]
name: both zeros become 0
arg_in:  1 buffer int[] 0
arg_in:  2 buffer float[] -0.0
arg_out: 0 buffer int[] 0 0 0

[test]
name: NaN and negative numbers become 1
arg_in:  1 buffer int[] min
arg_in:  2 buffer float[] nan
arg_out: 0 buffer int[] 1 1 2

[test]
name: true cast to an integer vector sets every bit
kernel_name: to_vector
global_size: 2
arg_in:  1 buffer int[] 7 0
arg_out: 0 buffer int4[] -1 -1 -1 -1   0 0 0 0
!*/

kernel void to_bool(global int *out, global const int *n, global const float *x) {
    bool a = *n, b = *x;
    out[0] = a;
    out[1] = b;
    out[2] = a + b;
}

kernel void to_vector(global int4 *out, global const int *in) {
    bool flag = in[get_global_id(0)];
    out[get_global_id(0)] = (int4)flag;
}
