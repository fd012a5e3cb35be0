// OpenCL C 6.5.13 and 6.5.14, C99 6.5.6 and 6.5.8: pointers step and subtract in whole elements.

/*!
[config]
name: Pointer arithmetic
types: char float
widths: 1 8
# The kernel gets the positions of two elements, p and q. It reads p[1], *(q - 2), p[q - p - 1] and 1[p].

[test]
name: from a lower element to a higher one
arg_in:  2 buffer gentype[] 10 11 12 13 14 15
arg_in:  3 buffer int[] 1 5
arg_out: 0 buffer gentype[] 12 13 14 12
arg_out: 1 buffer int[] 4 1 0 1

[test]
name: differences and indices may be negative
arg_in:  2 buffer gentype[] 10 11 12 13 14 15
arg_in:  3 buffer int[] 4 2
arg_out: 0 buffer gentype[] 15 10 11 15
arg_out: 1 buffer int[] -2 0 0 1
!*/

kernel void walk(global gentype *out, global int *relations, global const gentype *data, global const int *at) {
    global const gentype *p = data + at[0], *q = &data[at[1]];
    out[0] = p[1];
    out[1] = *(q - 2);
    out[2] = p[q - p - 1];
    out[3] = 1[p];
    relations[0] = (int)(q - p);
    relations[1] = p < q;
    relations[2] = p == q;
    relations[3] = &*p == q - (q - p);
}
