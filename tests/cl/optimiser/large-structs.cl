/*!
# OpenCL C 6.3 and 6.7.4: structs that are too large for registers are still values, and a copy is a copy.
[config]
name: Large structs
clc_version_min: 11
struct: block int int[126] int
global_size: 2
local_size: 2

[test]
name: a function changes its own copy only
kernel_name: by_value
arg_in:  1 buffer block[] series 0 1
arg_in:  2 int 100
arg_out: 0 buffer int2[] 7900 101  23900 229

[test]
name: a result is assigned to the function's own argument
kernel_name: returned
arg_in:  1 buffer block[] series 0 1
arg_out: 0 buffer block[] series 255 -1

[test]
name: two structs are swapped through a third
kernel_name: swap
arg_in:  0 buffer block[] series 0 1
arg_in:  1 buffer block[] series 1000 1
arg_out: 0 buffer block[] series 1000 1
arg_out: 1 buffer block[] series 0 1

[test]
name: a copy passes through local memory
kernel_name: through_local
arg_in:  1 buffer block[] series 0 1
arg_out: 0 buffer block[] series 0 1

[test]
name: each work-item has its own copy of an argument
kernel_name: argument
arg_in:  1 block series 0 1
arg_out: 0 buffer int[] 8000 7999

[test]
name: an initialiser clears the rest on every trip
kernel_name: cleared
arg_in:  1 int 5
arg_out: 0 buffer int[] 15 15
!*/

typedef struct { int head, body[126], tail; } block;

int sum(const block *b) {
    int total = 0;
    for (int i = 0; i < 126; i++) total += b->body[i];
    return total;
}

__attribute__((noinline)) int sum_without(block b, int index) {
    b.body[index] = 0;
    return sum(&b);
}

kernel void by_value(global int2 *out, global block *in, int index) {
    block own = in[get_global_id(0)];
    int total = sum_without(own, index);
    out[get_global_id(0)] = (int2)(total, own.body[index]);
}

block reversed(const block *b) {
    block result;
    result.head = b->tail;
    for (int i = 0; i < 126; i++) result.body[i] = b->body[125 - i];
    result.tail = b->head;
    return result;
}

kernel void returned(global block *out, global block *in) {
    block own = in[get_global_id(0)];
    own = reversed(&own);
    out[1 - get_global_id(0)] = own;
}

kernel void swap(global block *a, global block *b) {
    size_t i = get_global_id(0);
    block held = a[i];
    a[i] = b[i];
    b[i] = held;
}

kernel void through_local(global block *out, global block *in) {
    local block shared[2];
    size_t me = get_local_id(0);
    shared[me] = in[me];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[1 - me] = shared[1 - me];
}

kernel void argument(global int *out, block passed) {
    passed.body[get_global_id(0)] = 0;
    out[get_global_id(0)] = sum(&passed);
}

kernel void cleared(global int *out, int trips) {
    int total = 0;
    for (int trip = 1; trip <= trips; trip++) {
        block fresh = {trip};
        fresh.body[20 * trip + get_global_id(0)] = fresh.head;
        total += sum(&fresh);
    }
    out[get_global_id(0)] = total;
}
