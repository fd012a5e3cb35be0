/*!
# OpenCL C 6.15.18: CLK_NULL_RESERVE_ID is a reservation that is not valid.
[config]
name: The null reservation
clc_version: 3.0 or 2.0
require_device_features: pipes

[test]
name: it is not valid
arg_out: 0 buffer int[] 0
!*/

kernel void null_reservation(global int *is_valid) { *is_valid = is_valid_reserve_id(CLK_NULL_RESERVE_ID); }
