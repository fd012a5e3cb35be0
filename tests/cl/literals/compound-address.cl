// C99 6.5.2.5 and OpenCL C 6.7.8: a compound literal in a function is an object in private memory.

/*!
[config]
name: The address of a compound literal

[test]
name: it can be changed through a private pointer
kernel_name: change
arg_in:  1 buffer int[2] 3 8
arg_out: 0 buffer int[1] 4
!*/

typedef struct { int from, to; } span;

kernel void change(global int *out, global const int *in) {
    private span *s = &(span){in[0], in[1]};
    s->from++;
    *out = s->to - s->from;
}
