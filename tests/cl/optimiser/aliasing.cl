/*!
# OpenCL C 6.3.8: accesses that may reach the same object must stay in order.
[config]
name: Aliasing
clc_version_min: 11

[test]
name: one buffer is passed as two arguments
kernel_name: two_pointers
arg_in:  0 buffer int[] 5 0 as data
arg_in:  1 shared data
arg_out: 0 buffer int[] 18 18

[test]
name: the same kernel keeps two buffers apart
kernel_name: two_pointers
arg_in:  0 buffer int[] 5 0
arg_in:  1 buffer int[] 5 0
arg_out: 0 buffer int[] 6 6
arg_out: 1 buffer int[] 15 0

[test]
name: a pointer to const sees a store through another pointer
kernel_name: running_sum
arg_in:  0 buffer int[33] repeat 1 as data
arg_in:  1 shared data
arg_in:  2 int 32
arg_out: 0 buffer int[] series 1 1

[test]
name: a store in a loop changes the loop's bound
kernel_name: moving_bound
arg_in:  0 buffer int[] 1 1 1 7 1 1 1 1
arg_in:  1 int 3
arg_out: 0 buffer int[] -1 -1 -1 5 -1 1 1 1

[test]
name: two indices meet in each address space
kernel_name: two_indices
global_size: 2
arg_in:  1 buffer int2[] 1 1  1 2
arg_in:  2 buffer int[8] repeat 0
arg_out: 0 buffer int3[] 20 20 20  10 10 10

[test]
name: a store of a byte changes a word
kernel_name: byte_in_word
arg_in:  0 buffer uint[] 0x11111111 0
arg_in:  1 int 2
arg_out: 0 buffer uint[] 0x22ff2222 0x22ff2222

[test]
name: a store of a vector changes a member that was loaded
kernel_name: lane_in_vector
arg_in:  0 buffer int4[] 1 2 3 4  0 0 0 0
arg_in:  1 int 0
arg_out: 0 buffer int4[] 4 3 2 1  2 3 0 0

[test]
name: a copy in a loop overlaps its source
kernel_name: smear
arg_in:  0 buffer uchar[42] series 1 1
arg_in:  1 int 3
arg_in:  2 int 39
arg_out: 0 buffer uchar[] repeat 1 2 3
!*/

kernel void two_pointers(global int *a, global int *b) {
    a[0] += 1;
    b[0] *= 3;
    a[1] = a[0];
}

kernel void running_sum(global int *out, global const int *in, int count) {
    for (int i = 0; i < count; i++) out[i + 1] += in[i];
}

kernel void moving_bound(global int *data, int where) {
    for (int i = 0; i < data[where]; i++) data[i] -= 2;
}

#define STORE_TWICE_AND_LOAD(array) (array[at.x] = 10, array[at.y] = 20, array[at.x])

kernel void two_indices(global int3 *out, global int2 *indices, global int *storage) {
    local int shared[4];
    int own[4];
    global int *part = storage + 4 * get_global_id(0);
    int2 at = indices[get_global_id(0)];
    out[get_global_id(0)] = (int3)(STORE_TWICE_AND_LOAD(part), STORE_TWICE_AND_LOAD(shared), STORE_TWICE_AND_LOAD(own));
}

kernel void byte_in_word(global uint *words, int byte) {
    words[0] *= 2;
    ((global uchar *)words)[byte] = 0xff;
    words[1] = words[0];
}

kernel void lane_in_vector(global int4 *vectors, int where) {
    int before = vectors[0].y;
    vectors[where] = vectors[where].wzyx;
    vectors[1].xy = (int2)(before, vectors[0].y);
}

kernel void smear(global uchar *bytes, int distance, int count) {
    for (int i = 0; i < count; i++) bytes[i + distance] = bytes[i];
}
