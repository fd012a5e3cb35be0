// OpenCL C 6.5.10: a count that the compiler knows is reduced like any other.

/*!
[config]
name: Shifts by constants beyond the width
build_options: -w
kernel_name: shift

[test]
name: the count wraps for a variable operand
arg_in:  1 buffer uint[] 0x80000003
arg_out: 0 buffer uint[] 0x80000003 6 0x20000000 0x80000000

[test]
name: the count wraps when the whole shift is folded
kernel_name: folded
arg_out: 0 buffer uint[] 1 8 4
!*/

kernel void shift(global uint *out, global const uint *in) {
    out[0] = *in << 32;
    out[1] = *in << 33;
    out[2] = *in >> 34;
    out[3] = *in << -1;
}

kernel void folded(global uint *out) {
    out[0] = 1u << 32;
    out[1] = 1u << 35;
    out[2] = 16u >> 66;
}
