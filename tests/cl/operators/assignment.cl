// OpenCL C 6.5.15: plain and compound assignment.

/*!
[config]
name: Assignment operators

[test]
name: each compound form applies its operator
types: int ushort
widths: 1 4
kernel_name: compound
arg_in:  0 buffer gentype[10] repeat 45
arg_in:  1 buffer gentype[] 6
arg_out: 0 buffer gentype[] 51 39 270 7 3 2880 0 4 47 43

[test]
name: the left side is evaluated once
kernel_name: once
arg_in:  0 buffer int[] 10 20 30 0
arg_out: 0 buffer int[] 15 40 30 2

[test]
name: the value of an assignment is what was stored
kernel_name: value
arg_in:  1 buffer float[] 300.75
arg_out: 0 buffer float[] 300 44 44

[test]
name: a compound form computes in the common type
kernel_name: common_type
arg_in:  0 buffer int[] 7 200 -8
arg_out: 0 buffer int[] 10 100 0x7ffffffc
!*/

#ifdef gentype
kernel void compound(global gentype *x, global const gentype *y) {
    x[0] += *y;
    x[1] -= *y;
    x[2] *= *y;
    x[3] /= *y;
    x[4] %= *y;
    x[5] <<= *y;
    x[6] >>= *y;
    x[7] &= *y;
    x[8] |= *y;
    x[9] ^= *y;
}
#else
kernel void once(global int *data) {
    int i = data[3];
    data[i++] += 5;
    data[i++] *= 2;
    data[3] = i;
}

kernel void value(global float *out, global const float *in) {
    int whole;
    uchar byte;
    out[0] = whole = *in;
    out[1] = byte = whole;
    out[2] = byte;
}

kernel void common_type(global int *data) {
    uchar byte = (uchar)data[1];
    data[0] *= 1.5f;
    byte /= data[1] - 198;
    data[1] = byte;
    data[2] /= 2u;
}
#endif
