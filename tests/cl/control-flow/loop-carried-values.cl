// C99 6.8.5: each trip of a loop sees the values that the last one left.

/*!
[config]
name: Values carried round a loop
global_size: 8
local_size: 8

[test]
name: two variables move on together
arg_in:  1 buffer uint[] 0 1 2 3 10 20 30 47
arg_out: 0 buffer uint[] 0 1 1 2 55 6765 832040 2971215073
!*/

kernel void fibonacci(global uint *out, global const uint *in) {
    uint a = 0, b = 1;
    for (uint left = in[get_global_id(0)]; left; left--) {
        uint sum = a + b;
        a = b;
        b = sum;
    }
    out[get_global_id(0)] = a;
}
