/*!
# OpenCL C 6.7.2: local arrays with each size of element. Adjacent elements belong to different work-items,
# so a store that is wider than its element shows.
[config]
name: Element types in local memory
clc_version_min: 11
global_size: 12
local_size: 6

[test]
name: scalars reach another work-item
types: char ushort long double
arg_in:  1 buffer gentype[] repeat 1 max 3 min 5
arg_in:  2 local gentype[6]
arg_out: 0 buffer gentype[] repeat 1 max 3 min 5

[test]
name: 3-vectors reach another work-item
types: uchar
widths: 3
arg_in:  1 buffer gentype[] series 1 1
arg_in:  2 local gentype[6]
arg_out: 0 buffer gentype[] series 1 1

[test]
name: vectors reach another work-item
types: float
widths: 2 3 8 16
arg_in:  1 buffer gentype[] series 0.5 1
arg_in:  2 local gentype[6]
arg_out: 0 buffer gentype[] series 0.5 1
!*/

/* Each value passes through three work-items and both kinds of local array, and ends up where it began. */
kernel void pass_round(global gentype *out, global gentype *in, local gentype *passed) {
    local gentype declared[6];
    size_t me = get_local_id(0), start = get_group_id(0) * 6;
    declared[(me + 1) % 6] = in[start + me];
    barrier(CLK_LOCAL_MEM_FENCE);
    passed[(me + 1) % 6] = declared[me];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[start + (me + 4) % 6] = passed[me];
}
