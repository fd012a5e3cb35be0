// OpenCL C 6.3.8 and C99 6.5: a load sees the last store to its object, under whatever name.

/*!
[config]
name: Aliasing

[test]
name: equal indices name one element
kernel_name: by_index
arg_in:  1 buffer int[] 2 2
arg_in:  2 buffer int[4] repeat 0
arg_out: 0 buffer int[] 7 7

[test]
name: different indices do not
kernel_name: by_index
arg_in:  1 buffer int[] 2 3
arg_in:  2 buffer int[4] repeat 0
arg_out: 0 buffer int[] 5 5

[test]
name: two arguments may be one buffer
kernel_name: by_argument
arg_in:  0 buffer int[] 1 0 as both
arg_in:  1 shared both
arg_out: 0 buffer int[] 20 22

[test]
name: a char pointer may alias anything
kernel_name: by_bytes
arg_in:  0 buffer uint[] 0 0
arg_in:  1 buffer uchar[] 0xab
arg_out: 0 buffer uint[] 0xabababab 0xabababab

[test]
name: a copy onto the next element spreads the first
kernel_name: smear
arg_in:  0 buffer int[16] series 3 1
arg_in:  1 buffer int[] 1 15
arg_out: 0 buffer int[] repeat 3
!*/

/* What the first place holds after a store to the second, in global and in private memory. */
kernel void by_index(global int *out, global const int *at, global int *scratch) {
    int own[4] = {0};
    int first = at[0], second = at[1];
    scratch[first] = own[first] = 5;
    scratch[second] = own[second] = 7;
    out[0] = scratch[first];
    out[1] = own[first];
}

kernel void by_argument(global int *a, global int *b) {
    a[0] += 1;
    int before = b[0];
    a[0] *= 10;
    a[1] = before + b[0];
}

kernel void by_bytes(global uint *words, global const uchar *fill) {
    global uchar *bytes = (global uchar *)words;
    words[0] = 1;
    for (int k = 0; k < 4; k++)
        bytes[k] = *fill;
    words[1] = words[0];
}

kernel void smear(global int *data, global const int *shape) {
    global int *to = data + shape[0];
    for (int k = 0, count = shape[1]; k < count; k++)
        to[k] = data[k];
}
