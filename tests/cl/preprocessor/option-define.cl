// The option -D of clBuildProgram.

/*!
[config]
name: Macros from the build options
build_options: -D FLAG -D COUNT=12 -DJOINED=-3 -D SUM=1+2 -D TYPE=uchar

[test]
name: a bare name is 1, and a definition is any text
arg_in:  1 buffer int[] 300
arg_out: 0 buffer int[] 1 12 -3 7 44
!*/

kernel void defined_values(global int *out, global const int *in) {
    out[0] = FLAG;
    out[1] = COUNT;
    out[2] = JOINED;
    out[3] = SUM * 3;
    out[4] = (TYPE)*in;
}
