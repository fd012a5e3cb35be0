// OpenCL C 6.4.6 and 6.5.1: a scalar operand takes the element type, and then fills every lane.

/*!
[config]
name: A scalar on either side of a vector
types: short long float
widths: 4

[test]
name: a char is widened on the left and on the right
arg_in:  1 buffer gentype[1] 1 2 30 -4
arg_in:  2 buffer char[] -3
arg_out: 0 buffer gentype[4] -2 -1 27 -7   4 5 33 -1   -4 -5 -33 1   -3 -6 -90 12
!*/

kernel void mixed(global gentype *out, global const gentype *vector, global const char *scalar) {
    out[0] = *vector + *scalar;
    out[1] = *vector - *scalar;
    out[2] = *scalar - *vector;
    out[3] = *scalar * *vector;
}
