// OpenCL C 6.5 and C99 6.5: how an expression without parentheses is grouped.

/*!
[config]
name: Precedence and associativity
build_options: -w
# In each expression the other grouping gives another value.

[test]
name: each level binds tighter than the next
kernel_name: levels
arg_in:  1 buffer int[] 0 1 2 3 12
arg_out: 0 buffer int[] 3 14 16 1 1 0 3 3 0 1 3

[test]
name: binary operators group from the left and the rest from the right
kernel_name: grouping
arg_in:  1 buffer int[] 0 1 2 3 12
arg_out: 0 buffer int[] 7 2 12 6 4 2 15 3

[test]
name: postfix operators bind tighter than prefix ones
kernel_name: postfix
arg_in:  1 buffer int[] 10 20 30
arg_out: 0 buffer int[] 10 30 -30 1
!*/

kernel void levels(global int *out, global const int *in) {
    int zero = in[0], one = in[1], two = in[2], three = in[3], twelve = in[4];
    out[0] = !zero * three;
    out[1] = two + one * twelve;
    out[2] = two << one + two;
    out[3] = three < one << two;
    out[4] = one == two < three;
    out[5] = two & two == two;
    out[6] = three ^ one & two;
    out[7] = three | one ^ one;
    out[8] = zero && one | two;
    out[9] = one || one && zero;
    out[10] = one || zero ? three : two;
}

kernel void grouping(global int *out, global const int *in) {
    int zero = in[0], one = in[1], two = in[2], three = in[3], twelve = in[4];
    out[0] = twelve - three - two;
    out[1] = twelve / three / two;
    out[2] = twelve / three * three;
    out[3] = twelve >> two << one;
    out[4] = twelve % 5 * two;
    out[5] = one ? two : zero ? three : twelve;
    out[6] = twelve += two += one;
    out[7] = (zero = three, one, zero);
}

kernel void postfix(global int *out, global const int *p) {
    out[0] = *p++;
    out[1] = *++p;
    out[2] = -p[0];
    out[3] = sizeof p[0] + 1 == 5;
}
