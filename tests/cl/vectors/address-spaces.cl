// OpenCL C 6.3.2 and 6.7: vectors of each width are loaded and stored in each address space.

/*!
[config]
name: Vectors in every address space
clc_version_min: 11

[test]
name: from constant through private and local to global memory
types: char float
widths: 2 3 8 16
global_size: 4
local_size: 4
arg_in:  1 buffer gentype[] series 1 1
arg_in:  2 buffer int[] 2 0 3 1
arg_out: 0 buffer gentype[] series 2 1
!*/

/* The order comes from a buffer, so that both arrays really are in memory. */
kernel void relay(global gentype *out, constant gentype *in, global const int *order) {
    local gentype tile[4];
    gentype own[4];
    size_t i = get_local_id(0);
    for (int k = 0; k < 4; k++)
        own[order[k]] = in[order[k]];
    tile[order[i]] = own[order[i]];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = tile[i] + (sgentype)1;
}
