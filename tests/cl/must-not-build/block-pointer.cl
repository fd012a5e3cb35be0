// OpenCL C 6.14: there are no pointers to blocks.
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
    int (^*place)(void) = &one;
#endif
    *out = 1;
}
