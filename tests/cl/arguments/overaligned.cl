/*!
# OpenCL C 6.13.1: a struct that is aligned to 64 bytes is passed by value.
[config]
name: An argument with a large alignment
struct: wide aligned(64) float[3]

[test]
name: it arrives after a char and is passed on
arg_in:  1 char 1
arg_in:  2 wide 10 20 30
arg_out: 0 buffer float[] 61
!*/

typedef struct __attribute__((aligned(64))) { float v[3]; } wide;

__attribute__((noinline)) float total(wide w) { return w.v[0] + w.v[1] + w.v[2]; }

kernel void sum(global float *out, char c, wide w) { *out = c + total(w); }
