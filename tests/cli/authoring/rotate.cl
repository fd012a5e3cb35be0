/*!
[config]
types: integers
widths: all

[test]
global_size: 64
arg_in:  v   buffer gentype[] random
arg_in:  by  buffer gentype[] random
arg_out: out buffer gentype[] = rotate(v, by)
!*/

kernel void turn(global gentype *out, global gentype *v, global gentype *by) {
    size_t i = get_global_id(0);
    out[i] = rotate(v[i], by[i]);
}
