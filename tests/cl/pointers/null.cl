// OpenCL C 6.7 and C99 6.3.2.3; clSetKernelArg allows a null global or constant pointer.

/*!
[config]
name: Null pointers
kernel_name: fallback

[test]
name: a null global pointer is false
arg_in:  1 buffer int[1] NULL
arg_in:  2 buffer int[] 20
arg_out: 0 buffer int[] -1 20

[test]
name: a null constant pointer is false
arg_in:  1 buffer int[] 10
arg_in:  2 buffer int[1] NULL
arg_out: 0 buffer int[] 10 -2

[test]
name: the first object in local or private memory is not null
kernel_name: first_object
global_size: 2
arg_in:  1 buffer int[] 1 0
arg_out: 0 buffer int[] 5 6   -1 -2
!*/

kernel void fallback(global int *out, global const int *g, constant int *c) {
    out[0] = g ? *g : -1;
    out[1] = c != 0 ? *c : -2;
}

kernel void first_object(global int *out, global const int *present) {
    local int shared;
    int own = 6;
    size_t i = get_global_id(0);
    shared = 5;
    local int *volatile l = present[i] ? &shared : 0;
    private int *volatile p = present[i] ? &own : 0;
    out[2 * i] = l ? *l : -1;
    out[2 * i + 1] = !p ? -2 : *p;
}
