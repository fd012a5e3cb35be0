// OpenCL C 6.14: a block cannot change a variable that it captures, and there is no `__block`.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version: 3.0 or 2.0
require_device_features: device_enqueue
expect_build_fail: true
!*/

kernel void run(global int *out) {
    int count = 0;
#ifndef REPAIRED
    ^{ count = 1; }();
#endif
    *out = 1;
}
