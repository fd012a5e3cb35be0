/*!
[config]
kernel_name: larger
types: char ulong float
widths: 1 3
global_size: 2

[test]
name: pass: one number for each vector
arg_in:  1 buffer gentype[2] 1 max
arg_in:  2 sgentype 2
arg_out: 0 buffer gentype[2] 2 max tolerance 1 ulp
arg_out: 3 buffer int[1] 1|3

[test]
name: fail: a wrong answer
types: ulong
widths: 3
arg_in:  1 buffer gentype[2] 1 2 3  4 5 6
arg_in:  2 sgentype 2
arg_out: 0 buffer gentype[2] 2 2 3  4 5 -1
arg_out: 3 buffer int[1] 3
!*/

kernel void larger(global gentype *out, global gentype *in, sgentype least, global int *width) {
    size_t i = get_global_id(0);
    out[i] = max(in[i], (gentype)least);
    if (i == 0)
        *width = GENTYPE_WIDTH;
}
