/*!
# OpenCL C 6.15.16: reductions and scans over each of two groups. The floats are small whole numbers, so the
# order of the additions does not matter.
[config]
name: Work-group reductions and scans
clc_version: 3.0 or 2.0
require_device_features: work_group_collective_functions
global_size: 12
local_size: 6

# Each work-item writes the results of add, min and max. An exclusive scan starts from the identity.

[test]
name: integers
types: int uint long ulong
arg_in:  3 buffer gentype[] 5 3 8 1 9 2  4 7 2 6 10 3
arg_out: 0 buffer gentype[] \
     28 1 9    28 1 9    28 1 9    28 1 9    28 1 9    28 1 9 \
    32 2 10   32 2 10   32 2 10   32 2 10   32 2 10   32 2 10
arg_out: 1 buffer gentype[] \
      5 5 5     8 3 5    16 3 8    17 1 8    26 1 9    28 1 9 \
      4 4 4    11 4 7    13 2 7    19 2 7   29 2 10   32 2 10
arg_out: 2 buffer gentype[] \
    0 max min       5 5 5       8 3 5      16 3 8      17 1 8      26 1 9 \
    0 max min       4 4 4      11 4 7      13 2 7      19 2 7     29 2 10

[test]
name: floats
types: float double
arg_in:  3 buffer gentype[] 5 3 8 1 9 2  4 7 2 6 10 3
arg_out: 0 buffer gentype[] \
     28 1 9    28 1 9    28 1 9    28 1 9    28 1 9    28 1 9 \
    32 2 10   32 2 10   32 2 10   32 2 10   32 2 10   32 2 10
arg_out: 1 buffer gentype[] \
      5 5 5     8 3 5    16 3 8    17 1 8    26 1 9    28 1 9 \
      4 4 4    11 4 7    13 2 7    19 2 7   29 2 10   32 2 10
arg_out: 2 buffer gentype[] \
    0 inf -inf        5 5 5        8 3 5       16 3 8       17 1 8       26 1 9 \
    0 inf -inf        4 4 4       11 4 7       13 2 7       19 2 7      29 2 10
!*/

#define EACH(out, sum, least, most) \
    out[3 * i] = sum(in[i]);        \
    out[3 * i + 1] = least(in[i]);  \
    out[3 * i + 2] = most(in[i])

kernel void collect(global gentype *reduced, global gentype *inclusive, global gentype *exclusive, global gentype *in) {
    size_t i = get_global_id(0);
    EACH(reduced, work_group_reduce_add, work_group_reduce_min, work_group_reduce_max);
    EACH(inclusive, work_group_scan_inclusive_add, work_group_scan_inclusive_min, work_group_scan_inclusive_max);
    EACH(exclusive, work_group_scan_exclusive_add, work_group_scan_exclusive_min, work_group_scan_exclusive_max);
}
