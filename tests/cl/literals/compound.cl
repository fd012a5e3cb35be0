// C99 6.5.2.5: a compound literal is an unnamed object.

/*!
[config]
name: Compound literals

[test]
name: a struct and an array, built from values known at run time
arg_in:  1 buffer int[] 3 8 2
arg_out: 0 buffer int[] 5 24 3
!*/

typedef struct { int from, to; } span;

int width(span s) { return s.to - s.from; }

kernel void compound(global int *out, global const int *in) {
    out[0] = width((span){in[0], in[1]});
    out[1] = (int[]){in[0], in[1], in[0] * in[1]}[in[2]];
    out[2] = width((span){.to = in[0]});
}
