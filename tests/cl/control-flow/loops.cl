// C99 6.8.5: for, while and do, with a trip count of each work-item's own.

/*!
[config]
name: Loops
global_size: 8
local_size: 8

[test]
name: factorial by for runs no times for zero
kernel_name: by_for
arg_in:  1 buffer uint[] 0 1 2 3 5 7 10 12
arg_out: 0 buffer uint[] 1 1 2 6 120 5040 3628800 479001600
arg_out: 2 buffer uint[] 0 1 2 3 5 7 10 12

[test]
name: factorial by do runs once for zero
kernel_name: by_do
arg_in:  1 buffer uint[] 0 1 2 3 5 7 10 12
arg_out: 0 buffer uint[] 1 1 2 6 120 5040 3628800 479001600
arg_out: 2 buffer uint[] 1 1 2 3 5 7 10 12

[test]
name: while runs until the data says stop
kernel_name: hailstone
arg_in:  1 buffer uint[] 1 2 3 6 7 27 97 1024
arg_out: 0 buffer uint[] 0 1 7 8 16 111 118 10

[test]
name: a byte counter wraps on its way to the end
kernel_name: wrapping
arg_in:  1 buffer uchar[] 250 251 255 0 1 100 249 4
arg_out: 0 buffer uint[] 0 1 5 6 7 106 255 10
!*/

kernel void by_for(global uint *out, global const uint *in, global uint *trips) {
    size_t i = get_global_id(0);
    out[i] = 1;
    trips[i] = 0;
    for (uint k = in[i]; k > 0; k--, trips[i]++)
        out[i] *= k;
}

kernel void by_do(global uint *out, global const uint *in, global uint *trips) {
    size_t i = get_global_id(0);
    uint product = 1, k = 0;
    do
        product *= ++k;
    while (k < in[i]);
    out[i] = product;
    trips[i] = k;
}

kernel void hailstone(global uint *out, global const uint *in) {
    uint n = in[get_global_id(0)], steps = 0;
    while (n != 1) {
        n = n % 2 ? 3 * n + 1 : n / 2;
        steps++;
    }
    out[get_global_id(0)] = steps;
}

kernel void wrapping(global uint *out, global const uchar *end) {
    uint trips = 0;
    for (uchar k = 250; k != end[get_global_id(0)]; k++)
        trips++;
    out[get_global_id(0)] = trips;
}
