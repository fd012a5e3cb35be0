// OpenCL C 6.15.18: a pipe is read or written, as its qualifier says.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
clc_version: 3.0 or 2.0
require_device_features: pipes
expect_build_fail: true
!*/

kernel void run(read_only pipe int in, global int *out) {
#ifndef REPAIRED
    write_pipe(in, out);
#endif
    *out = 1;
}
