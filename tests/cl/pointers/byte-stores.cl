/*!
# OpenCL C 6.11: with cl_khr_byte_addressable_store, a store of fewer than 32 bits changes only its own bytes, even
# while other work-items store to the rest of the word.
[config]
name: Stores narrower than a word
require_device_extensions: cl_khr_byte_addressable_store

[test]
name: the macro is defined
kernel_name: macros
arg_out: 0 buffer int[1] repeat 1

[test]
name: two of every three global elements are stored
kernel_name: in_global
global_size: 96
local_size: 32
arg_in:  bytes   buffer uchar[] repeat 200
arg_in:  pairs   buffer uchar2[] repeat 200
arg_in:  shorts  buffer short[] repeat -5
arg_in:  members buffer uchar[384] repeat 200
arg_out: bytes   buffer uchar[] = i % 3 ? i : 200
arg_out: pairs   buffer uchar2[] = i % 3 ? i + lane : 200
arg_out: shorts  buffer short[] = i % 3 ? i * 300 : -5
arg_out: members buffer uchar[] = i / 4 % 3 && i % 4 == 1 ? i / 4 : 200

[test]
name: two of every three local elements are stored
kernel_name: in_local
global_size: 32
local_size: 32
arg_in:  before int 200
arg_out: out buffer int2[] = (31 - i) % 3 ? (int2)(31 - i, (31 - i) * 300) : (int2)(200, 200)
!*/

#pragma OPENCL EXTENSION cl_khr_byte_addressable_store : enable

typedef struct { uchar first, second; short rest; } word;

kernel void in_global(global uchar *bytes, global uchar2 *pairs, global short *shorts, global word *members) {
    int i = get_global_id(0);
    if (i % 3 == 0) return;
    bytes[i] = i;
    pairs[i] = (uchar2)(i, i + 1);
    shorts[i] = i * 300;
    members[i].second = i;
}

kernel void in_local(global int2 *out, int before) {
    local uchar bytes[32];
    local short shorts[32];
    int i = get_local_id(0);
    bytes[i] = shorts[i] = before;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i % 3) {
        bytes[i] = i;
        shorts[i] = i * 300;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = (int2)(bytes[31 - i], shorts[31 - i]);
}

kernel void macros(global int *out) {
#ifdef cl_khr_byte_addressable_store
    out[0] = 1;
#endif
}
