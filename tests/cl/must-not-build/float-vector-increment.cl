// OpenCL C 6.5.3: a float vector cannot be incremented.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global float4 *data) {
#ifdef REPAIRED
    *data += 1.0f;
#else
    ++*data;
#endif
}
