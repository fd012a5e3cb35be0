/*!
# C99 6.2.6.1: a union holds the member that was last stored.
[config]
name: Union over padding
clc_version_min: 12

[test]
name: bytes under the padding of another member are returned
global_size: 1
local_size: 1
arg_out: 0 buffer int[] 4623
!*/

typedef struct { uchar a; int b; } test_t0;
typedef union { test_t0 a; int b[2]; } test_t1;
test_t1 test_f0(void) {
    test_t1 s = {{0, 0}};
    s.b[0] = 4623;
    return s;
}
kernel void test(global int *out) {
    test_t1 r = test_f0();
    out[0] = r.b[0];
}
