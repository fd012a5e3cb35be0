/*!
# OpenCL C 6.15.20: the functions on bits and truths of cl_khr_subgroup_non_uniform_arithmetic combine the active work-items.
# lanes.h says how to read a wrong value.
[config]
name: Bitwise and logical operations among the active work-items
clc_version_min: 30
require_device_extensions: cl_khr_subgroup_non_uniform_arithmetic
require_device_features: int64
global_size: 768
local_size: 128

[test]
name: bitwise reductions and scans
kernel_name: bitwise
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: logical and and or take every value but zero as true
kernel_name: logical
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: a logical xor of zeros and ones
kernel_name: parity
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: scans with a logical xor
kernel_name: parity_scan
arg_in:  1 uint 1
arg_out: 0 buffer int16[] repeat 0
[launch]
dimensions: 2
global_size: 74 9
local_size: 37 3
arg_in:  1 uint 2
arg_out: 0 buffer int16[] repeat 0

[test]
name: a logical xor takes every value but zero as true
kernel_name: loose_parity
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

void bitwise_calls(private journal *j) {
    REDUCES(INTEGERS, sub_group_non_uniform_reduce_and, AND)
    SCANS_INCLUSIVELY(INTEGERS, sub_group_non_uniform_scan_inclusive_and, AND)
    SCANS_EXCLUSIVELY(INTEGERS, sub_group_non_uniform_scan_exclusive_and, AND)
    REDUCES(INTEGERS, sub_group_non_uniform_reduce_or, OR)
    SCANS_INCLUSIVELY(INTEGERS, sub_group_non_uniform_scan_inclusive_or, OR)
    SCANS_EXCLUSIVELY(INTEGERS, sub_group_non_uniform_scan_exclusive_or, OR)
    REDUCES(INTEGERS, sub_group_non_uniform_reduce_xor, XOR)
    SCANS_INCLUSIVELY(INTEGERS, sub_group_non_uniform_scan_inclusive_xor, XOR)
    SCANS_EXCLUSIVELY(INTEGERS, sub_group_non_uniform_scan_exclusive_xor, XOR)
}
BY_SOME(bitwise, bitwise_calls)

void logical_calls(private journal *j) {
    REDUCES(ONLY_INT, sub_group_non_uniform_reduce_logical_and, ALL | LOOSE)
    SCANS_INCLUSIVELY(ONLY_INT, sub_group_non_uniform_scan_inclusive_logical_and, ALL | LOOSE)
    SCANS_EXCLUSIVELY(ONLY_INT, sub_group_non_uniform_scan_exclusive_logical_and, ALL | LOOSE)
    REDUCES(ONLY_INT, sub_group_non_uniform_reduce_logical_or, ANY | LOOSE)
    SCANS_INCLUSIVELY(ONLY_INT, sub_group_non_uniform_scan_inclusive_logical_or, ANY | LOOSE)
    SCANS_EXCLUSIVELY(ONLY_INT, sub_group_non_uniform_scan_exclusive_logical_or, ANY | LOOSE)
}
BY_SOME(logical, logical_calls)

void parity_calls(private journal *j) {
    REDUCES(ONLY_INT, sub_group_non_uniform_reduce_logical_xor, ODD)
}
BY_SOME(parity, parity_calls)

void parity_scan_calls(private journal *j) {
    SCANS_INCLUSIVELY(ONLY_INT, sub_group_non_uniform_scan_inclusive_logical_xor, ODD)
    SCANS_EXCLUSIVELY(ONLY_INT, sub_group_non_uniform_scan_exclusive_logical_xor, ODD)
}
BY_SOME(parity_scan, parity_scan_calls)

void loose_parity_calls(private journal *j) {
    REDUCES(ONLY_INT, sub_group_non_uniform_reduce_logical_xor, ODD | LOOSE)
    SCANS_INCLUSIVELY(ONLY_INT, sub_group_non_uniform_scan_inclusive_logical_xor, ODD | LOOSE)
    SCANS_EXCLUSIVELY(ONLY_INT, sub_group_non_uniform_scan_exclusive_logical_xor, ODD | LOOSE)
}
BY_SOME(loose_parity, loose_parity_calls)
