/*!
# OpenCL C 6.15.12.9: both halves of a 64-bit cell change together when many work-items share it.
[config]
name: 64-bit atomic functions under contention
clc_version_min: 11
require_device_extensions: cl_khr_int64_base_atomics
global_size: 1024
local_size: 32

[test]
name: no carry is lost in local or global sums
arg_in:  0 buffer ulong[] 0
arg_in:  1 buffer ulong[] series 0xf0000000 0x10000001
arg_out: 0 buffer ulong[] 0x83a00007fe00
!*/

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

kernel void total(global ulong *sum, global ulong *in) {
    local ulong part;
    if (get_local_id(0) == 0) part = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atom_add(&part, in[get_global_id(0)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) atom_add(sum, part);
}
