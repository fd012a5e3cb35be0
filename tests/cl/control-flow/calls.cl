// OpenCL C 6.9.1 and 6.10, C99 6.5.2.2 and 6.7.4: calls to functions and to kernels.

/*!
[config]
name: Function calls
clc_version_min: 12
global_size: 4
local_size: 4

[test]
name: static, inline and later functions call each other
kernel_name: layers
arg_in:  1 buffer int[] 0 1 -2 5
arg_out: 0 buffer int[] 1 16 25 256

[test]
name: a return from inside a loop ends only the function
kernel_name: roots
arg_in:  1 buffer int[] 0 15 16 1000
arg_out: 0 buffer int[] 100 103 104 99

[test]
name: results come back through private pointers
kernel_name: sort_pairs
arg_in:  0 buffer int[] 1 2   4 3   -5 -6   7 7
arg_out: 0 buffer int[] 1 2   3 4   -6 -5   7 7

[test]
name: a kernel is called like any function
kernel_name: caller
arg_in:  0 buffer int[] 1 2 3 4
arg_out: 0 buffer int[] 11 13 15 17

[test]
name: a kernel that is called can still be launched
kernel_name: callee
arg_in:  0 buffer int[] 1 2 3 4
arg_in:  1 int 5
arg_out: 0 buffer int[] 6 8 10 12
!*/

int defined_later(int x);
static int square(int x) { return x * x; }
static inline int next_square(int x) { return square(x + 1); }

/* The extern declaration makes this inline definition the one that a call may use. */
extern int twice(int x);
inline int twice(int x) { return 2 * x; }

kernel void layers(global int *out, global const int *in) {
    out[get_global_id(0)] = defined_later(in[get_global_id(0)]);
}

int defined_later(int x) { return next_square(twice(x) + x); }

int small_root(int n) {
    for (int k = 0; k < 10; k++)
        if (next_square(k) > n)
            return k;
    return -1;
}

kernel void roots(global int *out, global const int *in) {
    out[get_global_id(0)] = small_root(in[get_global_id(0)]) + 100;
}

void order(int *low, int *high) {
    if (*low <= *high)
        return;
    int was_low = *low;
    *low = *high;
    *high = was_low;
}

kernel void sort_pairs(global int *data) {
    global int *pair = data + 2 * get_global_id(0);
    int a = pair[0], b = pair[1];
    order(&a, &b);
    pair[0] = a;
    pair[1] = b;
}

kernel void callee(global int *data, int amount) {
    data[get_global_id(0)] += amount + (int)get_global_id(0);
}

kernel void caller(global int *data) { callee(data, 10); }
