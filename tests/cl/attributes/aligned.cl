// OpenCL C 6.13.1 and 6.13.3. A device may cap alignment, so nothing here asks for more than an int4 has.

/*!
[config]
name: The aligned attribute, and packed enums

[test]
name: it moves members and pads types
kernel_name: layout
arg_in:  1 buffer bytes[] 00000000 00000000 07000000 00000000   00000000 00000000 09000000 00000000
arg_out: 0 buffer uint[] 8 16 10 9

[test]
name: it places variables in private, local and constant memory
kernel_name: variables
arg_in:  1 buffer int[] 1
arg_out: 0 buffer uint[] 0 0 0

[test]
name: a packed enum takes the smallest type that holds it
kernel_name: enums
arg_out: 0 buffer uint[] 1 2
!*/

typedef struct { char bytes[3]; } __attribute__((aligned(8))) padded_type;
typedef struct { char first; char moved __attribute__((aligned(8))); } moved_member;
typedef struct __attribute__((packed, aligned(2))) { char a; int b, c; } lowered;

kernel void layout(global uint *out, global const moved_member *in) {
    out[0] = sizeof(padded_type);
    out[1] = sizeof(moved_member);
    out[2] = sizeof(lowered);
    out[3] = in[1].moved;
}

constant char constant_bytes[3] __attribute__((aligned(16))) = {1, 2, 3};

/* Through a volatile, so that the compiler cannot answer from what it assumes. */
uint excess(uintptr_t address) {
    volatile uintptr_t opaque = address;
    return (uint)(opaque % 16);
}

kernel void variables(global uint *out, global const int *one) {
    local char local_bytes[3] __attribute__((aligned(16)));
    char private_bytes[3] __attribute__((aligned(16)));
    out[0] = excess((uintptr_t)&private_bytes[*one - 1]);
    out[1] = excess((uintptr_t)&local_bytes[*one - 1]);
    out[2] = excess((uintptr_t)&constant_bytes[*one - 1]);
}

enum __attribute__((packed)) small { SMALL = 100 };
enum __attribute__((packed)) medium { MEDIUM = 1000 };

kernel void enums(global uint *out) {
    out[0] = sizeof(enum small);
    out[1] = sizeof(enum medium);
}
