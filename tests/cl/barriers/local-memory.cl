/*!
# OpenCL C 6.7.2: a local object is shared by one work-group, and overlaps no other object.
[config]
name: Local variables and arguments
clc_version_min: 11
global_size: 12
local_size: 4

[test]
name: each group has its own copy of a variable
kernel_name: broadcast
arg_in:  in buffer int[] series 100 1
arg_in:  source uint 2
arg_out: out buffer int[] = in[i / 4 * 4 + source]

[test]
name: arguments and variables do not overlap
kernel_name: four_arrays
arg_in:  in buffer int[] series 1 1
arg_in:  a local char[4]
arg_in:  b local int[4]
arg_out: out buffer int4[] = in[i / 4 * 4 + 3 - i % 4] + 20 * lane

[test]
name: an argument is aligned after one of odd size
kernel_name: aligned_after
arg_in:  in buffer int[] series 1 1
arg_in:  narrow local char[5]
arg_in:  wide local int16[4]
arg_out: out buffer int2[] 0 8  0 6  0 4  0 2  0 16  0 14  0 12  0 10  0 24  0 22  0 20  0 18

[test]
name: members of one struct come from different work-items
kernel_name: shared_struct
arg_in:  in buffer int[] series 1 1
arg_out: out buffer int[] 4321 4321 4321 4321  8765 8765 8765 8765  13209 13209 13209 13209

[test]
name: an argument of 15 KiB is usable to its end
kernel_name: sized_at_launch
arg_in:  scratch local int[3840]
arg_in:  count int 3840
arg_out: out buffer int[] 1844160 1843200 1842240 1841280 \
                          1845120 1844160 1843200 1842240 \
                          1846080 1845120 1844160 1843200

[test]
name: the same kernel takes a small argument
kernel_name: sized_at_launch
arg_in:  scratch local int[8]
arg_in:  count int 8
arg_out: out buffer int[] 10 8 6 4  12 10 8 6  14 12 10 8

[test]
name: a pointer chooses between two arrays at run time
kernel_name: chosen_array
arg_in:  in buffer int[] 1 2 3 4  6 5 8 7  9 11 10 12
arg_out: out buffer int[] 4 -3 2 -1  -7 8 -5 6  12 10 -11 -9
!*/

kernel void broadcast(global int *out, global int *in, uint source) {
    local int value;
    if (get_local_id(0) == source) value = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = value;
}

kernel void four_arrays(global int4 *out, global int *in, local char *a, local int *b) {
    local short c[4];
    local int d[4];
    int me = get_local_id(0), value = in[get_global_id(0)];
    a[me] = value;
    b[me] = value + 20;
    c[me] = value + 40;
    d[me] = value + 60;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = (int4)(a[3 - me], b[3 - me], c[3 - me], d[3 - me]);
}

kernel void aligned_after(global int2 *out, global int *in, local char *narrow, local int16 *wide) {
    int me = get_local_id(0), value = in[get_global_id(0)];
    narrow[me] = value;
    wide[me] = (int16)(value);
    barrier(CLK_LOCAL_MEM_FENCE);
    volatile size_t address = (size_t)wide;
    out[get_global_id(0)] = (int2)((int)(address % sizeof(int16)), narrow[3 - me] + wide[3 - me].sf);
}

kernel void shared_struct(global int *out, global int *in) {
    local struct { char a, b; short c; int d; } parts;
    int value = in[get_global_id(0)];
    switch (get_local_id(0)) {
    case 0: parts.a = value; break;
    case 1: parts.b = value; break;
    case 2: parts.c = value; break;
    default: parts.d = value;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = parts.a + 10 * parts.b + 100 * parts.c + 1000 * parts.d;
}

kernel void sized_at_launch(global int *out, local int *scratch, int count) {
    int me = get_local_id(0), sum = 0;
    for (int i = me; i < count; i += 4) scratch[i] = i + get_group_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 3 - me; i < count; i += 4) sum += scratch[i];
    out[get_global_id(0)] = sum;
}

kernel void chosen_array(global int *out, global int *in) {
    local int plain[4], negated[4];
    int me = get_local_id(0), value = in[get_global_id(0)];
    plain[me] = value;
    negated[me] = -value;
    barrier(CLK_LOCAL_MEM_FENCE);
    local int *chosen = value & 1 ? plain : negated;
    out[get_global_id(0)] = chosen[3 - me];
}
