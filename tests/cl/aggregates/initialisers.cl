// OpenCL C 6.7.7 and C99 6.7.8: what an initialiser leaves out is zero.

/*!
[config]
name: Initialisers

[test]
name: missing elements are zero
kernel_name: partial
global_size: 6
arg_in:  1 buffer int[] 7 8
arg_out: 0 buffer int[] 7 8 0 0 0 0

[test]
name: designators place elements and set the length
kernel_name: designated
global_size: 6
arg_in:  1 buffer int[] 7 8
arg_out: 0 buffer int[] 0 8 9 0 0 7

[test]
name: members are named in any order and at any depth
kernel_name: members
arg_in:  1 buffer int[] 7 8
arg_out: 0 buffer int[] 0 0 8 0 7
!*/

kernel void partial(global int *out, global const int *in) {
    int values[6] = {in[0], in[1]};
    out[get_global_id(0)] = values[get_global_id(0)];
}

kernel void designated(global int *out, global const int *in) {
    int values[] = {[5] = in[0], [1] = in[1], 9};
    out[get_global_id(0)] = sizeof values == 6 * sizeof(int) ? values[get_global_id(0)] : -1;
}

kernel void members(global int *out, global const int *in) {
    struct {
        int first;
        struct { int pair[2]; int rest; } inner;
        int last;
    } s = {.last = in[0], .inner.pair[1] = in[1]};
    out[0] = s.first;
    out[1] = s.inner.pair[0];
    out[2] = s.inner.pair[1];
    out[3] = s.inner.rest;
    out[4] = s.last;
}
