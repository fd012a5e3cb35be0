/*!
# OpenCL C 6.15.14 and 6.15.14.1: what printf returns, and in which order its output comes.
[config]
name: Calls to printf
clc_version_min: 12

[test]
name: it returns zero and not a count
kernel_name: result
arg_out: 0 buffer int[] 0
expect_printf: seven

[test]
name: the calls of one work-item stay in order
kernel_name: countdown
arg_in:  0 int 3
expect_printf: 3 2 1 go

[test]
name: only the work-items that reach a call print
kernel_name: odd_ones
global_size: 8
local_size: 4
printf_order: any
arg_in:  0 buffer int[] 1 2 4 7 8 9 10 12
expect_printf: item 0 has 1
expect_printf: item 3 has 7
expect_printf: item 5 has 9

[test]
name: a launch prints before the next one does
kernel_name: countdown
arg_in:  0 int 1
expect_printf: 1 go
expect_printf: 2 1 go

[launch]
arg_in:  0 int 2

[test]
name: arguments of mixed sizes keep their places
kernel_name: mixed
arg_in:  0 buffer int[] 5
arg_out: 0 buffer int[] 6
expect_printf: 5 21474836480 F 2.5 text -5 5
!*/

kernel void result(global int *out) { *out = printf("seven\n"); }

kernel void countdown(int from) {
    for (int i = from; i > 0; i--) printf("%d ", i);
    printf("go\n");
}

void report(int value) { printf("item %d has %d\n", (int)get_global_id(0), value); }

kernel void odd_ones(global int *in) {
    if (in[get_global_id(0)] & 1) report(in[get_global_id(0)]);
}

kernel void mixed(global int *counter) {
    int n = *counter;
    printf("%d %ld %c %.1f %s %hd %d\n", n, (long)n << 32, 'A' + n, n * 0.5f, "text", (short)-n, (*counter)++);
}
