// OpenCL C 6.3.3 and 6.7.4: arrays in private memory, indexed at run time.

/*!
[config]
name: Private arrays
global_size: 4
local_size: 4

[test]
name: each work-item has its own copy
kernel_name: own_copy
arg_in:  1 buffer int[] 7 0 3 3
arg_out: 0 buffer int[] 7 100 203 303

[test]
name: a const array is read like any other
kernel_name: look_up
arg_in:  1 buffer int[] 4 0 2 1
arg_out: 0 buffer short[] -11 2 5 -3

[test]
name: an array of arrays is stored row by row
kernel_name: nested
arg_in:  1 buffer int2[] 0 0   0 3   2 1   1 2
arg_out: 0 buffer int[] 0 3 21 12
arg_out: 2 buffer int[] 0 3 21 12

[test]
name: a store to one byte leaves its neighbours alone
kernel_name: bytes
arg_in:  1 buffer int[] 0 1 2 4
arg_out: 0 buffer uchar[] 9 2 3 4 5   1 9 3 4 5   1 2 9 4 5   1 2 3 4 9
!*/

kernel void own_copy(global int *out, global const int *index) {
    int id = (int)get_global_id(0);
    int table[8];
    for (int k = 0; k < 8; k++)
        table[k] = 100 * id + k;
    out[id] = table[index[id]];
}

kernel void look_up(global short *out, global const int *index) {
    const short table[] = {2, -3, 5, 7, -11};
    out[get_global_id(0)] = table[index[get_global_id(0)]];
}

kernel void nested(global int *by_indices, global const int2 *at, global int *by_offset) {
    size_t i = get_global_id(0);
    int grid[3][4];
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            grid[row][column] = 10 * row + column;
    by_indices[i] = grid[at[i].x][at[i].y];
    by_offset[i] = *(int *)((char *)grid + (4 * at[i].x + at[i].y) * sizeof(int));
}

kernel void bytes(global uchar *out, global const int *index) {
    size_t i = get_global_id(0);
    uchar row[5] = {1, 2, 3, 4, 5};
    row[index[i]] = 9;
    for (int k = 0; k < 5; k++)
        out[5 * i + k] = row[k];
}
