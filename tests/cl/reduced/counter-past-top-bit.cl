/*!
# OpenCL C 6.4.4.2: as_int keeps the bits.
[config]
name: Counter past top bit
clc_version_min: 12

[test]
name: an unsigned counter turns negative as an int
global_size: 1
local_size: 1
arg_out: 0 buffer uint[] 1
arg_out: 1 buffer ulong[] 18446744073709551608
arg_in: 2 buffer uint[] 2147483653
!*/

kernel void test(global uint *out, global ulong *out2, global const uint *in) {
    uint sum = 0u;
    ulong sum2 = 0UL;
    for (uint i = 0x7ffffffdu; i < in[get_global_id(0)]; i++) {
        sum = as_int(i) < 0;
        sum2 ^= (ulong)as_int(i);
    }
    out[0] = sum;
    out2[0] = sum2;
}
