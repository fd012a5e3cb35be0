// OpenCL C 6.5.1: the remainder operator takes only integers.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global float *out, global const float *in) {
#ifdef REPAIRED
    *out = fmod(in[0], in[1]);
#else
    *out = in[0] % in[1];
#endif
}
