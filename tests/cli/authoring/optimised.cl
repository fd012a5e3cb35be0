/*!
[config]
build_variant: plain -cl-opt-disable -D PLAIN

[test]
global_size: 256
arg_in:  seeds buffer uint[] random
arg_out: out   buffer uint[] same_as variant plain
!*/

kernel void churn(global uint *out, global uint *seeds) {
    uint i = get_global_id(0), x = seeds[i];
    for (uint round = 0; round < i % 13; round++)
        x = x & 1 ? 3 * x + round : x / 2;
    out[i] = x;
}
