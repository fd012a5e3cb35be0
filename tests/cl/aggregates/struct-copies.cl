// C99 6.5.2.2 and 6.5.16.1: a struct is assigned, passed and returned whole, with its arrays.

/*!
[config]
name: Copies of structs
struct: item int short[2] float

[test]
name: assignment copies through every address space
kernel_name: relay
global_size: 2
local_size: 2
arg_in:  1 buffer item[] 1 2 3 0.5   4 5 6 1.5
arg_out: 0 buffer item[] 4 5 16 1.5   1 12 3 0.5

[test]
name: a function changes only its copy and returns another
kernel_name: call
arg_in:  1 buffer item[] 1 2 3 0.5
arg_out: 0 buffer item[] 2 3 2 1   1 2 3 0.5

[test]
name: the selection operator picks a whole struct
kernel_name: choose
global_size: 2
arg_in:  1 buffer item[] 1 2 3 0.5   4 5 6 1.5
arg_in:  2 buffer int[] 0 1
arg_out: 0 buffer item[] 4 5 6 1.5   1 2 3 0.5
!*/

typedef struct { int id; short pair[2]; float weight; } item;

kernel void relay(global item *out, constant item *in) {
    local item shared[2];
    size_t i = get_local_id(0);
    item own = in[i];
    own.pair[i] += 10;
    shared[i] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = shared[1 - i];
}

item next(item s) {
    short first = s.pair[0];
    s.id++;
    s.pair[0] = s.pair[1];
    s.pair[1] = first;
    s.weight *= 2.0f;
    return s;
}

kernel void call(global item *out, global const item *in) {
    item original = *in;
    out[0] = next(original);
    out[1] = original;
}

kernel void choose(global item *out, global const item *in, global const int *first) {
    out[get_global_id(0)] = first[get_global_id(0)] ? in[0] : in[1];
}
