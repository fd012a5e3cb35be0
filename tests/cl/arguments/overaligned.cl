/*!
# OpenCL C 6.13.1: a struct that is aligned to 64 bytes, as a float16 is, is passed by value. `struct:` has no
# alignment, so a float16 stands in for it.
[config]
name: An argument with a large alignment

[test]
name: it arrives after a char and is passed on
arg_in:  1 char 1
arg_in:  2 float16 10 20 30 0 0 0 0 0 0 0 0 0 0 0 0 0
arg_out: 0 buffer float[] 61
!*/

typedef struct __attribute__((aligned(64))) { float v[3]; } wide;

__attribute__((noinline)) float total(wide w) { return w.v[0] + w.v[1] + w.v[2]; }

kernel void sum(global float *out, char c, wide w) { *out = c + total(w); }
