// OpenCL C 6.5.4 and 6.5.5: a comparison of scalars is the int 1 or 0.

/*!
[config]
name: Comparisons of scalars
types: char uint long float
# The results are those of <, <=, >, >=, == and !=.

[test]
name: the lowest value is below the highest
arg_in:  1 buffer gentype[] min max
arg_out: 0 buffer int[] 1 1 0 0 0 1

[test]
name: equal values
arg_in:  1 buffer gentype[] 7 7
arg_out: 0 buffer int[] 0 1 0 1 1 0

[test]
name: only the high half differs
types: long
arg_in:  1 buffer long[] 0x200000001 0x100000001
arg_out: 0 buffer int[] 0 0 1 1 0 1

[test]
name: the two zeros are equal
types: float
arg_in:  1 buffer float[] -0.0 0.0
arg_out: 0 buffer int[] 0 1 0 1 1 0

[test]
name: NaN is unequal to everything and in no order
types: float
arg_in:  1 buffer float[] nan nan
arg_out: 0 buffer int[] 0 0 0 0 0 1
!*/

kernel void compare(global int *out, global const gentype *in) {
    gentype a = in[0], b = in[1];
    out[0] = a < b;
    out[1] = a <= b;
    out[2] = a > b;
    out[3] = a >= b;
    out[4] = a == b;
    out[5] = a != b;
}
