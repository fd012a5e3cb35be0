/*!
[config]
build_variant: spoilt -D SPOILT
global_size: 4

[test]
name: agrees with a kernel
kernel_name: square
arg_out: out buffer int[] same_as kernel by_adding

[test]
name: differs from a variant
kernel_name: square
arg_out: out buffer int[] same_as variant spoilt

[test]
name: within a tolerance of the variant
kernel_name: square
arg_out: out buffer int[] same_as variant spoilt tolerance 1

[test]
name: neither writes
kernel_name: idle
arg_out: out buffer float[] same_as variant spoilt tolerance 4 ulp

[test]
name: neither writes the last
kernel_name: square
arg_out: out buffer int[5] same_as kernel by_adding

[test]
name: neither changes its input
kernel_name: idle
arg_in:  out buffer int[] 1 2 3 4
arg_out: out buffer int[] same_as variant spoilt

[test]
name: the reference writes nothing
kernel_name: square
arg_out: out buffer int[] same_as kernel idle

[test]
name: the variant runs every launch
kernel_name: square
arg_in: out buffer int[] repeat 0 as squares

[launch]
kernel_name: twice
arg_in:  out shared squares
arg_out: out buffer int[4] same_as variant spoilt

[test]
name: both give only NaN
kernel_name: not_a_number
arg_out: out buffer float[] same_as variant spoilt
!*/

kernel void square(global int *out) {
    int i = get_global_id(0);
    out[i] = i * i;
#ifdef SPOILT
    out[i] += i == 2;
#endif
}

kernel void by_adding(global int *out) {
    int i = get_global_id(0), sum = 0;
    for (int round = 0; round < i; round++)
        sum += i;
    out[i] = sum;
}

kernel void twice(global int *out) { out[get_global_id(0)] *= 2; }

kernel void not_a_number(global float *out) { out[get_global_id(0)] = NAN; }

kernel void idle(global int *out) {}
