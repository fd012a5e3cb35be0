/*!
# OpenCL C 6.15.20: the rest of cl_khr_subgroup_ballot reads ballots, makes masks, and broadcasts among the active work-items.
# lanes.h says how to read a wrong value.
[config]
name: Functions on ballots, and broadcasts
clc_version_min: 30
require_device_extensions: cl_khr_subgroup_ballot
require_device_features: int64
global_size: 768
local_size: 128

[test]
name: the bits of a ballot are read and counted
kernel_name: readers
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: bits beyond the greatest size are ignored
kernel_name: wide_readers
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: the masks of a lane
kernel_name: masks
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: broadcasts by all work-items
kernel_name: broadcasts_by_all
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: broadcasts by some work-items
kernel_name: broadcasts_by_some
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: broadcasts of vectors
kernel_name: vectors
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0
!*/

#include "lanes.h"
#include "ballot.h"

/* The ballot is the same for a whole sub-group, has no bit from `end` on, and has the bit of at least one work-item. */
void read_bits_below(private journal *j, uint end) {
    uint4 bits = as_uint4((long2)(noise(j, 129), noise(j, 130))) & bits_below(end);
    bits |= only_bit(below(SIZE, noise(j, 131)));
    uint count = 0, before = 0, lowest = 128, highest = 0, other = below(SIZE, noise(j, LANE));
    ROLLED for (uint lane = 0; lane < MAX_SIZE; lane++) {
        if (!has_bit(bits, lane)) continue;
        count++;
        before += lane < LANE;
        lowest = min(lowest, lane);
        highest = lane;
    }
    WRONG_IF((sub_group_inverse_ballot(bits) != 0) != has_bit(bits, LANE))
    WRONG_IF((sub_group_ballot_bit_extract(bits, other) != 0) != has_bit(bits, other))
    WRONG_IF(sub_group_ballot_bit_count(bits) != count)
    WRONG_IF(sub_group_ballot_inclusive_scan(bits) != before + has_bit(bits, LANE))
    WRONG_IF(sub_group_ballot_exclusive_scan(bits) != before)
    WRONG_IF(sub_group_ballot_find_lsb(bits) != lowest)
    WRONG_IF(sub_group_ballot_find_msb(bits) != highest)
}

void reader_calls(private journal *j) { read_bits_below(j, SIZE); }
void wide_reader_calls(private journal *j) { read_bits_below(j, 128); }
BY_ALL(readers, reader_calls)
BY_ALL(wide_readers, wide_reader_calls)

void mask_calls(private journal *j) {
    WRONG_IF(any(get_sub_group_eq_mask() != only_bit(LANE)))
    WRONG_IF(any(get_sub_group_ge_mask() != (bits_below(MAX_SIZE) ^ bits_below(LANE))))
    WRONG_IF(any(get_sub_group_gt_mask() != (bits_below(MAX_SIZE) ^ bits_below(LANE + 1))))
    WRONG_IF(any(get_sub_group_le_mask() != bits_below(LANE + 1)))
    WRONG_IF(any(get_sub_group_lt_mask() != bits_below(LANE)))
}
BY_ALL(masks, mask_calls)

void broadcasts(private journal *j) {
    uint first = active_lane_from(j, 0), chosen = active_lane_from(j, below(SIZE, noise(j, 129)));
    FETCHES(ALL_TYPES, sub_group_broadcast_first(x), first)
    FETCHES(ALL_TYPES, sub_group_non_uniform_broadcast(x, chosen), chosen)
}
BY_ALL(broadcasts_by_all, broadcasts)
BY_SOME(broadcasts_by_some, broadcasts)

void vector_calls(private journal *j) {
    uint source = below(SIZE, noise(j, 129));
    JUDGE_EACH(ALL_TYPES, WRONG_VECTORS, sub_group_non_uniform_broadcast)
}
BY_ALL(vectors, vector_calls)
