// OpenCL C 6.5.7, 6.5.9 and 6.5.12: which operands are evaluated, and in what order.

/*!
[config]
name: Short circuits and sequence points
kernel_name: sequence
# Each operand appends its digit to a trace. The traces are those of &&, ||, ?: and the comma.

[test]
name: a false left side stops and but not or
arg_in:  1 buffer int[] 0
arg_out: 0 buffer int[] 1 12 13 123

[test]
name: a true left side stops or but not and
arg_in:  1 buffer int[] 6
arg_out: 0 buffer int[] 12 1 12 123

[test]
name: vectors evaluate both sides whatever the left one holds
kernel_name: both_sides
arg_in:  1 buffer int2[] 0 0   -1 -1
arg_out: 0 buffer int2[] 0 0   -1 -1   2 2
!*/

int visit(global int *trace, int digit, int value) {
    *trace = *trace * 10 + digit;
    return value;
}

kernel void sequence(global int *trace, global const int *in) {
    for (int i = 0; i < 4; i++)
        trace[i] = 0;
    (void)(visit(trace, 1, *in) && visit(trace, 2, 1));
    (void)(visit(trace + 1, 1, *in) || visit(trace + 1, 2, 1));
    (void)(visit(trace + 2, 1, *in) ? visit(trace + 2, 2, 0) : visit(trace + 2, 3, 0));
    (void)(visit(trace + 3, 1, *in), visit(trace + 3, 2, 0), visit(trace + 3, 3, 0));
}

kernel void both_sides(global int2 *out, global const int2 *in) {
    int2 evaluated = (int2)(0);
    out[0] = in[0] && ++evaluated;
    out[1] = in[1] || ++evaluated;
    out[2] = evaluated;
}
