/*!
# OpenCL C 6.15.20: sub_group_ballot has a bit for each active lane whose predicate is true.
# lanes.h says how to read a wrong value.
[config]
name: Sub-group ballots
clc_version_min: 30
require_device_extensions: cl_khr_subgroup_ballot
require_device_features: int64
global_size: 768
local_size: 128

[test]
name: the extension's macro is defined
kernel_name: macro
arg_out: 0 buffer int[] repeat 1

[test]
name: a ballot by all work-items
kernel_name: ballot_by_all
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: a ballot by some work-items
kernel_name: ballot_by_some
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

kernel void macro(global int *out) {
#ifdef cl_khr_subgroup_ballot
    out[get_global_id(0)] = 1;
#endif
}

void ballot_calls(private journal *j) {
    uint4 expected = 0;
    ROLLED for (uint lane = 0; lane < SIZE; lane++)
        expected |= only_bit(lane) * (uint)(is_active(j, lane) & (operand(j, ODD, INT, lane) != 0));
    WRONG_IF(any(sub_group_ballot(operand(j, ODD, INT, LANE)) != expected))
    WRONG_IF(any(sub_group_ballot(operand(j, ODD | LOOSE, INT, LANE)) != expected))
}
BY_ALL(ballot_by_all, ballot_calls)
BY_SOME(ballot_by_some, ballot_calls)
