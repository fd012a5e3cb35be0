// C99 6.8.4.1 and 6.8.6.4: work-items of one group take different paths.

/*!
[config]
name: Branches
build_options: -w
global_size: 8
local_size: 8

[test]
name: each item takes its own arm of a chain
kernel_name: chain
arg_in:  1 buffer int[] -5 0 3 50 9 10 -1 0
arg_out: 0 buffer int[] 5 100 6 40 18 0 1 100

[test]
name: all items take the same arm
kernel_name: chain
arg_in:  1 buffer int[] series 20 1
arg_out: 0 buffer int[] series 10 1

[test]
name: an else belongs to the nearest if
kernel_name: nearest
arg_in:  1 buffer int[] series 0 1
arg_out: 0 buffer int[] 0 2 0 1 0 2 0 1

[test]
name: nothing runs after a return
kernel_name: leave_early
arg_in:  0 buffer int[] 1 -2 3 200 -5 6 700 0
arg_out: 0 buffer int[] 21 -2 61 400 -5 121 1400 1
!*/

kernel void chain(global int *out, global const int *in) {
    size_t i = get_global_id(0);
    if (in[i] < 0)
        out[i] = -in[i];
    else if (in[i] == 0)
        out[i] = 100;
    else if (in[i] < 10)
        out[i] = 2 * in[i];
    else
        out[i] = in[i] - 10;
}

kernel void nearest(global int *out, global const int *in) {
    size_t i = get_global_id(0);
    out[i] = 0;
    if (in[i] & 1)
        if (in[i] & 2)
            out[i] = 1;
        else
            out[i] = 2;
}

kernel void leave_early(global int *data) {
    global int *x = data + get_global_id(0);
    if (*x < 0)
        return;
    *x *= 2;
    if (*x > 100)
        return;
    *x = *x * 10 + 1;
}
