// OpenCL C 6.14: a block cannot be an operand of `?:`.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version: 3.0 or 2.0
require_device_features: device_enqueue
expect_build_fail: true
!*/

kernel void run(global int *out) {
    int (^one)(void) = ^{ return 1; };
#ifndef REPAIRED
    *out = (*out ? one : one)();
#endif
    *out = 1;
}
