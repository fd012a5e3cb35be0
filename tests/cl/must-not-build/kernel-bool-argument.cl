// OpenCL C 6.11: a kernel takes no bool, whose size the host cannot know.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

#ifdef REPAIRED
kernel void run(global uint *out, uint value) { *out = value; }
#else
kernel void run(global uint *out, bool value) { *out = (uint)value; }
#endif
