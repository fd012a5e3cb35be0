/*!
[config]
[test]
global_size: 1024
arg_in:  x   buffer uint[] random
arg_in:  key uint 0x9e3779b9
arg_out: out buffer uint[] = rotate((x ^ x >> 15) * 0x85ebca6b, 13) + x[(i + 1) % count] * key
!*/

kernel void hash(global uint *out, global uint *x, uint key) {
    uint i = get_global_id(0), h = x[i];
    h ^= h >> 15;
    h *= 0x85ebca6b;
    out[i] = (h << 13 | h >> 19) + x[(i + 1) % 1024] * key;
}
