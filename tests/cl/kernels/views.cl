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
arg_out: out buffer int[] = 10 * (i / 6) + i % 6

[test]
name: each cell of a volume gets its coordinates
kernel_name: label
dimensions: 3
global_size: 6 2 3
local_size: 3 2 1
arg_out: out buffer int[] = 100 * (i / 12) + 10 * (i / 6 % 2) + i % 6

[test]
name: one row is extracted
kernel_name: line
global_size: 5
arg_in:  grid buffer int[15] series 0 1
arg_in:  first int 10
arg_in:  stride int 1
arg_out: out buffer int[] 10 11 12 13 14

[test]
name: one column is extracted from the bottom up
kernel_name: line
global_size: 3
arg_in:  grid buffer int[15] series 0 1
arg_in:  first int 13
arg_in:  stride int -5
arg_out: out buffer int[] 13 8 3

[test]
name: a plane is transposed
kernel_name: reverse_axes
dimensions: 3
global_size: 5 1 3
arg_in:  in buffer int[] series 0 1
arg_out: out buffer int[] = in[i % 3 * 5 + i / 3]

[test]
name: the axes of a volume are reversed
kernel_name: reverse_axes
dimensions: 3
global_size: 4 3 2
arg_in:  in buffer int[] series 0 1
arg_out: out buffer int[] = in[i % 2 * 12 + i / 2 % 3 * 4 + i / 6]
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
