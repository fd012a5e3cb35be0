// OpenCL C 6.5.2 and 6.5.3: unary plus and minus, increment and decrement.

/*!
[config]
name: Increments of 8, 16 and 64 bits
global_size: 2
types: uchar short ulong
widths: 1 4
# The results are those of x++, ++x, x--, --x and -x.

[test]
name: postfix gives the old value and prefix the new
arg_in:  0 buffer gentype[] 5 100
arg_out: 0 buffer gentype[] 6 101
arg_out: 1 buffer gentype[] 5 7 7 5 -5   100 102 102 100 -100

[test]
name: unsigned values wrap at their own width
types: uchar ulong
widths: 1
arg_in:  0 buffer gentype[] max 0
arg_out: 0 buffer gentype[] 0 1
arg_out: 1 buffer gentype[] max 1 1 max 1   0 2 2 0 0
!*/

kernel void increment(global gentype *data, global gentype *results) {
    global gentype *x = data + get_global_id(0);
    global gentype *out = results + 5 * get_global_id(0);
    out[0] = (*x)++;
    out[1] = ++*x;
    out[2] = (*x)--;
    out[3] = --*x;
    out[4] = -(+*x);
    ++*x;
}
