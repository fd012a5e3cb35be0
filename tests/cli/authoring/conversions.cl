/*!
[config]
param: FROM integers
param: TO integers

[test]
global_size: 256
arg_in:  x   buffer $FROM[] = (long)(0x9e3779b97f4a7c15 * (i + 1)) >> i % 64
arg_out: out buffer $TO[] = convert_$TO_sat(x)
!*/

#define PASTE(to) convert_##to##_sat
#define CONVERT(to) PASTE(to)

kernel void convert(global TO *out, global FROM *x) {
    size_t i = get_global_id(0);
    out[i] = CONVERT(TO)(x[i]);
}
