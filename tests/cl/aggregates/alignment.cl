// OpenCL C 6.3.5: a built-in type is aligned to its size, wherever it is.

/*!
[config]
name: Alignment of built-in types
clc_version_min: 11

[test]
name: in a struct, and in private, local and constant memory
types: short long
widths: 1 3 16
arg_in:  1 buffer int[] 1
arg_out: 0 buffer uint[] 0 0 0 0
!*/

typedef struct { char before; gentype value; } after_a_byte;

constant char constant_byte[3] = {1, 2, 3};
constant gentype constant_values[2] = {(gentype)(1), (gentype)(2)};

/* Through a volatile, so that the compiler cannot answer from what it assumes. */
uint excess(uintptr_t address) {
    volatile uintptr_t opaque = address;
    return (uint)(opaque % sizeof(gentype));
}

kernel void misalignment(global uint *out, global const int *index) {
    local after_a_byte local_values[2];
    after_a_byte private_values[2];
    out[0] = sizeof(after_a_byte) - 2 * sizeof(gentype);
    out[1] = excess((uintptr_t)&private_values[*index].value);
    out[2] = excess((uintptr_t)&local_values[*index].value);
    out[3] = excess((uintptr_t)&constant_values[constant_byte[*index] - 1]);
}
