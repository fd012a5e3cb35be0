// OpenCL C 6.7: a pointer keeps its address space through calls, selections and other pointers.

/*!
[config]
name: Pointers into each address space

[test]
name: functions take a pointer into each space
kernel_name: each_space
arg_in:  g buffer int[] 1 2 3
arg_in:  c buffer int[] 10 20 30
arg_out: out buffer int[] 6 60 12 120

[test]
name: a pointer is chosen at run time within each space
kernel_name: choose
global_size: 2
arg_in:  g buffer int[] 1 2
arg_in:  c buffer int[] 10 20
arg_in:  first buffer int[] 0 1
arg_out: out buffer int[] 2 20 200 2000   1 10 100 1000

[test]
name: a private array holds pointers to global memory
kernel_name: indirect
global_size: 3
arg_in:  a buffer int[] 10 11
arg_in:  b buffer int[] 20 21
arg_in:  index buffer int[] 2 0 1
arg_out: out buffer int[] 11 10 20

[test]
name: a function moves its caller's pointer
kernel_name: cursor
arg_in:  runs buffer uchar[] 2 7 8   1 9
arg_out: out buffer int[] 15 9 5
!*/

int sum_global(global const int *p) { return p[0] + p[1] + p[2]; }
int sum_constant(constant int *p) { return p[0] + p[1] + p[2]; }
int sum_local(local const int *p) { return p[0] + p[1] + p[2]; }
int sum_private(private const int *p) { return p[0] + p[1] + p[2]; }

kernel void each_space(__global int *out, __global const int *g, __constant int *c) {
    __local int l[3];
    __private int p[3];
    for (int k = 0; k < 3; k++) {
        l[k] = 2 * g[k];
        p[k] = 2 * c[k];
    }
    out[0] = sum_global(g);
    out[1] = sum_constant(c);
    out[2] = sum_local(l);
    out[3] = sum_private(p);
}

kernel void choose(global int *out, global const int *g, constant int *c, global const int *first) {
    local int l0, l1;
    int p0 = 1000, p1 = 2000;
    l0 = 100;
    l1 = 200;
    bool pick = first[get_global_id(0)];
    out += 4 * get_global_id(0);
    out[0] = *(pick ? g : g + 1);
    out[1] = *(pick ? c : c + 1);
    out[2] = *(pick ? &l0 : &l1);
    out[3] = *(pick ? &p0 : &p1);
}

kernel void indirect(global int *out, global const int *a, global const int *b, global const int *index) {
    global const int *places[] = {a, b, a + 1};
    out[get_global_id(0)] = *places[index[get_global_id(0)]];
}

/* Adds up a run of bytes that starts with its length. */
int take_run(global const uchar **next) {
    int sum = 0;
    for (int left = *(*next)++; left > 0; left--)
        sum += *(*next)++;
    return sum;
}

kernel void cursor(global int *out, global const uchar *runs) {
    global const uchar *next = runs;
    out[0] = take_run(&next);
    out[1] = take_run(&next);
    out[2] = (int)(next - runs);
}
