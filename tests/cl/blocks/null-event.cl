/*!
# OpenCL C 6.15.19: CLK_NULL_EVENT is an event that is not valid.
[config]
name: The null event
clc_version: 3.0 or 2.0
require_device_features: device_enqueue

[test]
name: it is not valid
arg_out: 0 buffer int[] 0
!*/

kernel void null_event(global int *is_valid) { *is_valid = is_valid_event(CLK_NULL_EVENT); }
