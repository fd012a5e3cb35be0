/*!
[config]

[test]
name: listed values
global_size: 3
arg_in:  in  buffer int[] 1 2 3
arg_out: out buffer int[] 2 4 6

[test]
name: a formula
global_size: 1000
arg_in:  in  buffer int[] random range -1000 1000
arg_out: out buffer int[] = 2 * in
!*/

kernel void twice(global int *out, global const int *in) {
    size_t i = get_global_id(0);
    out[i] = in[i] + in[i];
}
