/*!
[config]
[test]
global_size: 4096
arg_in:  x   buffer float[] random range -10 10
arg_out: out buffer float[] = log1p(exp(x)) tolerance 8.5 ulp
!*/

kernel void softplus(global float *out, global float *x) {
    size_t i = get_global_id(0);
    out[i] = log1p(exp(x[i]));
}
