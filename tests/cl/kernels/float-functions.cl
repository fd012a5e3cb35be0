// OpenCL C 6.15.2 and 7.4: the float functions that small programs lean on.

/*!
[config]
name: Everyday float functions
global_size: 4

[test]
name: frexp takes a number apart and ldexp scales it
kernel_name: exponents
arg_in:  3 buffer float[] 1 -12 0.15625 0
arg_out: 0 buffer float[] 0.5 -0.75 0.625 0
arg_out: 1 buffer int[] 1 4 -2 0
arg_out: 2 buffer float[] 8 -96 1.25 0

[test]
name: at a tie rint goes to even and round away from zero
kernel_name: ties
arg_in:  2 buffer float[] 0.5 1.5 2.5 -2.5
arg_out: 0 buffer float[] 0 2 2 -2
arg_out: 1 buffer float[] 1 2 3 -3

[test]
name: just short of a tie neither rounds up
kernel_name: ties
arg_in:  2 buffer float[] 0x1.fffffep-2 -0x1.fffffep-2 0x1.7ffffep0 8388609
arg_out: 0 buffer float[] 0 0 1 8388609
arg_out: 1 buffer float[] 0 0 1 8388609

[test]
name: sin and cosh are within their limits
kernel_name: curves
arg_in:  2 buffer float[] 0.5 -1.25 3 20
arg_out: 0 buffer float[] 0.479425539 -0.948984619 0.141120008 0.912945251 tolerance 4 ulp
arg_out: 1 buffer float[] 1.12762597 1.88842388 10.067662 242582598 tolerance 4 ulp
!*/

kernel void exponents(global float *fraction, global int *exponent, global float *scaled, global const float *in) {
    size_t i = get_global_id(0);
    fraction[i] = frexp(in[i], exponent + i);
    scaled[i] = ldexp(fraction[i], exponent[i] + 3);
}

kernel void ties(global float *to_even, global float *away, global const float *in) {
    size_t i = get_global_id(0);
    to_even[i] = rint(in[i]);
    away[i] = round(in[i]);
}

kernel void curves(global float *sine, global float *catenary, global const float *in) {
    size_t i = get_global_id(0);
    sine[i] = sin(in[i]);
    catenary[i] = cosh(in[i]);
}
