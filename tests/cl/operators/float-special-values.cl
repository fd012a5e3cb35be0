// OpenCL C 6.5.1, 6.5.2 and 7.2: zeros, infinities and NaN follow IEEE 754.

/*!
[config]
name: Floating-point operators on special values
require_fp: float inf_nan
kernel_name: arithmetic
# The results are a + b, a - b, a * b and a / b.

[test]
name: a number over zero is an infinity of the right sign
arg_in:  1 buffer float2[] 3 -3   0 0
arg_out: 0 buffer float2[] 3 -3   3 -3   0 0   inf -inf

[test]
name: zero over zero is NaN
arg_in:  1 buffer float2[] 0 -0.0   0 0
arg_out: 0 buffer float2[] 0 0   0 0   0 0   nan nan

[test]
name: infinities that cancel give NaN
arg_in:  1 buffer float2[] inf inf   inf -inf
arg_out: 0 buffer float2[] inf nan   nan inf   inf -inf   nan nan

[test]
name: NaN spreads from either operand
arg_in:  1 buffer float2[] nan 1   1 nan
arg_out: 0 buffer float2[4] repeat nan

[test]
name: negation flips the sign of zero and adding zero clears it
kernel_name: signs
arg_in:  1 buffer float2[] 0.0 -0.0
arg_out: 0 buffer float2[] -0.0 0.0   0.0 -0.0   0.0 0.0   0.0 0.0 exact
!*/

kernel void arithmetic(global float2 *out, global const float2 *in) {
    out[0] = in[0] + in[1];
    out[1] = in[0] - in[1];
    out[2] = in[0] * in[1];
    out[3] = in[0] / in[1];
}

kernel void signs(global float2 *out, global const float2 *in) {
    out[0] = -*in;
    out[1] = +*in;
    out[2] = *in + 0.0f;
    out[3] = 0.0f - *in;
}
