// OpenCL C 6.3.1 and 6.4.5: pointers are cast to other pointers and to integers.

/*!
[config]
name: Pointer casts

[test]
name: a pointer survives void and uintptr_t
kernel_name: round_trip
arg_in:  1 buffer int[] 2 20 30
arg_out: 0 buffer int[] 30 30 1

[test]
name: pointer-sized integers have one size, and the right signs
kernel_name: integer_types
arg_out: 0 buffer int[] 1 1 1 1 1 1

[test]
name: a struct starts at its first member and can be found from another
kernel_name: container
arg_in:  1 buffer int[] 1 2   3 4
arg_out: 0 buffer int[] 1 3

[test]
name: a pointer to a row steps by whole rows
kernel_name: rows
global_size: 2
arg_in:  1 buffer int[12] series 0 1
arg_out: 0 buffer int[] 5 8
!*/

kernel void round_trip(global int *out, global const int *in) {
    global const void *untyped = in + in[0];
    volatile uintptr_t number = (uintptr_t)untyped;
    global const int *back = (global const void *)number;
    out[0] = *(global const int *)untyped;
    out[1] = *back;
    out[2] = back == in + in[0];
}

kernel void integer_types(global int *out) {
    out[0] = sizeof(size_t) == 4 || sizeof(size_t) == 8;
    out[1] = sizeof(ptrdiff_t) == sizeof(size_t);
    out[2] = sizeof(intptr_t) == sizeof(size_t) && sizeof(uintptr_t) == sizeof(size_t);
    out[3] = sizeof(get_global_id(0)) == sizeof(size_t);
    out[4] = (ptrdiff_t)-1 < 0 && (intptr_t)-1 < 0;
    out[5] = (size_t)-1 > 0 && (uintptr_t)-1 > 0;
}

typedef struct { int key, value; } entry;

kernel void container(global int *out, global entry *entries) {
    global int *value = &entries[*(global int *)entries].value;
    out[0] = *(global int *)entries;
    out[1] = ((global entry *)((global char *)value - sizeof(int)))->key;
}

kernel void rows(global int *out, global int *cells) {
    global int (*row)[3] = (global int (*)[3])cells + get_global_id(0);
    out[get_global_id(0)] = row[1][2];
}
