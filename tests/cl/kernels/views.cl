// Whole programs: a linear buffer seen as a grid, with x fastest (OpenCL C 6.15.1).

/*!
[config]
name: 2d and 3d views of a buffer
# The extents all differ, so that swapped axes show.

[test]
name: each cell of a plane gets its coordinates
kernel_name: label
dimensions: 2
global_size: 6 4
local_size: 3 2
arg_out: 0 buffer int[] \
     0  1  2  3  4  5 \
    10 11 12 13 14 15 \
    20 21 22 23 24 25 \
    30 31 32 33 34 35

[test]
name: each cell of a volume gets its coordinates
kernel_name: label
dimensions: 3
global_size: 6 2 3
local_size: 3 2 1
arg_out: 0 buffer int[] \
      0   1   2   3   4   5  10  11  12  13  14  15 \
    100 101 102 103 104 105 110 111 112 113 114 115 \
    200 201 202 203 204 205 210 211 212 213 214 215

[test]
name: one row is extracted
kernel_name: line
global_size: 5
arg_in:  1 buffer int[15] series 0 1
arg_in:  2 int 10
arg_in:  3 int 1
arg_out: 0 buffer int[] 10 11 12 13 14

[test]
name: one column is extracted from the bottom up
kernel_name: line
global_size: 3
arg_in:  1 buffer int[15] series 0 1
arg_in:  2 int 13
arg_in:  3 int -5
arg_out: 0 buffer int[] 13 8 3

[test]
name: a plane is transposed
kernel_name: reverse_axes
dimensions: 3
global_size: 5 1 3
arg_in:  1 buffer int[] series 0 1
arg_out: 0 buffer int[] \
     0  5 10 \
     1  6 11 \
     2  7 12 \
     3  8 13 \
     4  9 14

[test]
name: the axes of a volume are reversed
kernel_name: reverse_axes
dimensions: 3
global_size: 4 3 2
arg_in:  1 buffer int[] series 0 1
arg_out: 0 buffer int[] \
     0 12  4 16  8 20 \
     1 13  5 17  9 21 \
     2 14  6 18 10 22 \
     3 15  7 19 11 23
!*/

size_t cell(size_t x, size_t y, size_t z, size_t width, size_t height) {
    return (z * height + y) * width + x;
}

kernel void label(global int *out) {
    size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    out[cell(x, y, z, get_global_size(0), get_global_size(1))] = (int)(100 * z + 10 * y + x);
}

kernel void line(global int *out, global const int *grid, int first, int stride) {
    int i = (int)get_global_id(0);
    out[i] = grid[first + i * stride];
}

kernel void reverse_axes(global int *out, global const int *in) {
    size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    size_t width = get_global_size(0), height = get_global_size(1), depth = get_global_size(2);
    out[cell(z, y, x, depth, height)] = in[cell(x, y, z, width, height)];
}
