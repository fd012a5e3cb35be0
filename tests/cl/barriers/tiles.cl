/*!
# OpenCL C 6.7.2 and 6.15.8: work-groups that stage a tile of their input in local memory.
[config]
name: Local tiles
clc_version_min: 11

[test]
name: several groups transpose a matrix
kernel_name: transpose
dimensions: 2
global_size: 8 6
local_size: 4 2
arg_in:  in buffer int[] series 0 1
arg_out: out buffer int[] = in[i % 6 * 8 + i / 6]

[test]
name: a matrix product refills its tiles in a loop
kernel_name: multiply
dimensions: 2
global_size: 6 4
local_size: 2 2
arg_in:  a buffer int[] \
    -5  2 -2  5  1 -3 \
     4  0 -4  3 -1 -5 \
     2 -2  5  1 -3  4 \
     0 -4  3 -1 -5  2
arg_in:  b buffer int[] \
    -3  2  0 -2  3  1 \
    -1 -3  2  0 -2  3 \
     1 -1 -3  2  0 -2 \
     3  1 -1 -3  2  0 \
    -2  3  1 -1 -3  2 \
     0 -2  3  1 -1 -3
arg_in:  inner int 6
arg_out: product buffer int[] \
     24   0  -3 -13  -9  16 \
     -5  22  -7 -29  26  25 \
     10 -11 -11  10  17 -32 \
     14 -11 -15  16  19 -34

[test]
name: the edge work-items load a halo
kernel_name: blur
global_size: 12
local_size: 4
arg_in:  in buffer int[] 3 1 4 1 5 9 2 6 5 3 5 8
arg_out: out buffer int[] 7 9 10 11 20 25 19 19 19 16 21 21

[test]
name: local ids wrap at the required group size
kernel_name: first_of_three
group_count: 3
local_size: 3
arg_in:  in buffer int[9] series 10 10
arg_out: out buffer int[] 10 11 12  40 41 42  70 71 72
!*/

kernel void transpose(global int *out, global int *in) {
    local int tile[2][4];
    size_t x = get_local_id(0), y = get_local_id(1);
    tile[y][x] = in[get_global_id(1) * get_global_size(0) + get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    size_t row = (y * 4 + x) / 2, column = (y * 4 + x) % 2;
    out[(get_group_id(0) * 4 + row) * get_global_size(1) + get_group_id(1) * 2 + column] = tile[column][row];
}

kernel void multiply(global int *product, global int *a, global int *b, int inner) {
    local int tile_a[2][2], tile_b[2][2];
    int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
    int width = get_global_size(0), sum = 0;
    for (int k = 0; k < inner; k += 2) {
        tile_a[y][x] = a[row * inner + k + x];
        tile_b[y][x] = b[(k + y) * width + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += tile_a[y][0] * tile_b[0][x] + tile_a[y][1] * tile_b[1][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    product[row * width + column] = sum;
}

kernel void blur(global int *out, global int *in) {
    local int tile[6];
    size_t me = get_local_id(0), i = get_global_id(0);
    tile[me + 1] = in[i];
    if (me == 0) tile[0] = i > 0 ? in[i - 1] : 0;
    if (me == 3) tile[5] = i + 1 < get_global_size(0) ? in[i + 1] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = tile[me] + 2 * tile[me + 1] + tile[me + 2];
}

kernel __attribute__((reqd_work_group_size(3, 1, 1))) void first_of_three(global int *out, global int *in) {
    local int tile[3];
    tile[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[0] + get_local_id(0);
}
