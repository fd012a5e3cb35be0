// OpenCL C 6.5.10: lanes are not promoted, so the count is reduced to the element's own width.

/*!
[config]
name: Shifts of vectors
types: uchar short uint long
widths: 4
# The results are a << b and a >> b, then both by the scalar b.x.

[test]
name: each lane has its own count
arg_in:  1 buffer gentype[2] 12 9 7 100   2 0 4 1
arg_out: 0 buffer gentype[4] 48 9 112 200   3 9 0 50   48 36 28 400   3 2 1 25

[test]
name: counts wrap at the width of an element
arg_in:  1 buffer gentype[2] 12 9 7 100   66 64 68 65
arg_out: 0 buffer gentype[4] 48 9 112 200   3 9 0 50   48 36 28 400   3 2 1 25

[test]
name: a count of 9 is 1 for bytes
types: uchar
arg_in:  1 buffer gentype[2] 1 2 0x81 0xff   9 8 15 255
arg_out: 0 buffer gentype[4] 2 2 0x80 0x80   0 2 1 1   2 4 2 0xfe   0 1 0x40 0x7f

[test]
name: a count of 17 is 1 for shorts
types: short
arg_in:  1 buffer gentype[2] 6 6 6 6   17 16 24 8
arg_out: 0 buffer gentype[4] 12 6 1536 1536   3 6 0 0   12 12 12 12   3 3 3 3

[test]
name: negative lanes are filled with ones from the left
types: short long
arg_in:  1 buffer gentype[2] -8 -1 -7 8   2 5 1 2
arg_out: 0 buffer gentype[4] -32 -32 -14 32   -2 -1 -4 2   -32 -4 -28 32   -2 -1 -2 2
!*/

kernel void shift(global gentype *out, global const gentype *in) {
    out[0] = in[0] << in[1];
    out[1] = in[0] >> in[1];
    out[2] = in[0] << in[1].x;
    out[3] = in[0] >> in[1].x;
}
