// OpenCL C 6.15.18: a pipe can only be a parameter.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version: 3.0 or 2.0
require_device_features: pipes
expect_build_fail: true
!*/

kernel void run(global int *out) {
#ifndef REPAIRED
    pipe int other;
#endif
    *out = 1;
}
