/*!
# OpenCL C 6.12 takes C99's phases of translation, the first of which replaces trigraphs.
[config]
name: Trigraphs

[test]
name: each stands for its character
arg_in:  1 int 12
arg_out: 0 buffer int[] 6 14 -13 10 3
!*/

??=define TEN \
    10

kernel void trigraphs(global int *out, int x) ??<
    out??(0??) = x ??' TEN;
    out[1] = x ??! TEN;
    out[2] = ??-x;
    out[3] = '??/n';
    out[4] = sizeof "??=??=";
??>
