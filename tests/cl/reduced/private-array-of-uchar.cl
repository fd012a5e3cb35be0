/*!
# C99 6.7.8: an initialiser sets the first elements.
[config]
name: Private array of uchar
clc_version_min: 12

[test]
name: the first element is read back
global_size: 1
local_size: 1
arg_out: 0 buffer uint[] 5
!*/

kernel void test(global uint *out) {
    uchar a[8] = {5};
    uint sum = 0u;
    sum = a[0];
    out[0] = sum;
}
