// C99 6.8.6.1: goto. Every loop here has one entry, since OpenCL C 6.11 lets a compiler refuse others.

/*!
[config]
name: Goto
global_size: 4
local_size: 4

[test]
name: a jump forwards leaves two loops at once
kernel_name: find
arg_in:  1 buffer int[] 5 0 11 12
arg_in:  2 buffer int[12] series 0 1
arg_out: 0 buffer int[] 11 0 23 -1

[test]
name: a jump backwards makes a loop
kernel_name: divisor
arg_in:  1 buffer int2[] 12 18   7 0   35 64   1071 462
arg_out: 0 buffer int[] 6 7 1 21
!*/

kernel void find(global int *out, global const int *wanted, global const int *grid) {
    size_t i = get_global_id(0);
    int row, column;
    for (row = 0; row < 3; row++)
        for (column = 0; column < 4; column++)
            if (grid[4 * row + column] == wanted[i])
                goto found;
    out[i] = -1;
    return;
found:
    out[i] = 10 * row + column;
}

kernel void divisor(global int *out, global const int2 *in) {
    int2 pair = in[get_global_id(0)];
again:
    if (pair.y != 0) {
        pair = (int2)(pair.y, pair.x % pair.y);
        goto again;
    }
    out[get_global_id(0)] = pair.x;
}
