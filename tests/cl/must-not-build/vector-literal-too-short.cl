// OpenCL C 6.3.6: a vector literal has one scalar, or a value for every lane.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int4 *out, global const int *in) {
#ifdef REPAIRED
    *out = (int4)(in[0], in[1], in[2], in[3]);
#else
    *out = (int4)(in[0], in[1], in[2]);
#endif
}
