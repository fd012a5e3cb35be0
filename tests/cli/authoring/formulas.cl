/*!
[config]
reject_build_log: warning
expect_binary: third
expect_binary_next: [a-z]

[test]
name: two steps down are within 2.5 ulp
arg_in:  steps int -2
arg_out: out buffer float[1] = 1.0 / 3 tolerance 2.5 ulp

[test]
name: one step up is not within 1.2 ulp
arg_in:  steps int 1
arg_out: out buffer float[1] = 1.0 / 3 tolerance 1.2 ulp

[test]
name: nor are many within a millionth
arg_in:  steps int 20
arg_out: out buffer float[1] = 1.0 / 3 tolerance 1e-6 relative
!*/

kernel void third(global float *out, int steps) { *out = as_float(0x3eaaaaab + steps); }
