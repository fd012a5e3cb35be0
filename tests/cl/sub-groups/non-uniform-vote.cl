/*!
# OpenCL C 6.15.20: the votes of cl_khr_subgroup_non_uniform_vote count only the work-items that reach them.
# lanes.h says how to read a wrong value.
[config]
name: Votes among the active work-items
clc_version_min: 30
require_device_extensions: cl_khr_subgroup_non_uniform_vote
require_device_features: int64
global_size: 768
local_size: 128

[test]
name: the extension's macro is defined
kernel_name: macro
arg_out: 0 buffer int[] repeat 1

[test]
name: votes by all work-items
kernel_name: votes_by_all
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: votes by some work-items
kernel_name: votes_by_some
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: every value but zero is true
kernel_name: loose_votes
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: floats are compared as numbers
kernel_name: float_votes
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

kernel void macro(global int *out) {
#ifdef cl_khr_subgroup_non_uniform_vote
    out[get_global_id(0)] = 1;
#endif
}

/* At most one lane differs from the others, in a low or in a high bit. */
#define WRONG_EQUALITY(T, TYPE, function) \
    r->results[TYPE] = (function((T)((LANE == odd_one) * (is_low ? 1 : limits[TYPE] / 2 + 1))) == 0) != differ;

void votes(private journal *j) {
    uint first = active_lane_from(j, 0), odd_one = below(2 * SIZE, noise(j, 129));
    bool is_low = noise(j, 130) < 0, differ = is_active(j, odd_one) & (active_lane_from(j, odd_one + 1) != odd_one);
    WRONG_IF((sub_group_elect() != 0) != (LANE == first))
    REDUCES(ONLY_INT, sub_group_non_uniform_all, ALL)
    REDUCES(ONLY_INT, sub_group_non_uniform_any, ANY)
    JUDGE_EACH(ALL_TYPES, WRONG_EQUALITY, sub_group_non_uniform_all_equal)
}
BY_ALL(votes_by_all, votes)
BY_SOME(votes_by_some, votes)

void loose_calls(private journal *j) {
    REDUCES(ONLY_INT, sub_group_non_uniform_all, ALL | LOOSE)
    REDUCES(ONLY_INT, sub_group_non_uniform_any, ANY | LOOSE)
}
BY_SOME(loose_votes, loose_calls)

/* The two zeros are equal, and a NaN is equal to nothing. A lane that is alone may have nothing to compare with. */
void float_calls(private journal *j) {
    float zero = as_float((uint)noise(j, LANE) & 0x80000000), no_number = as_float(j->seed | 0x7fc00000);
    WRONG_IF(!sub_group_non_uniform_all_equal(zero))
    WRONG_IF((sub_group_non_uniform_all_equal(no_number) != 0) & (SIZE > 1))
}
BY_ALL(float_votes, float_calls)
