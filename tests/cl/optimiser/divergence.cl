/*!
# OpenCL C 6: neighbouring work-items go different ways. A compiler that runs them as the lanes of a vector must
# mask each lane's stores, and keep the values of the lanes that have left a loop.
[config]
name: Divergent control flow
clc_version_min: 11
global_size: 16
local_size: 16

[test]
name: each work-item leaves a loop at its own time
kernel_name: hailstone
arg_in:  0 buffer int[] 1 2 3 6 7 27 97 16 9 12 20 17 19 25 13 5
arg_out: 0 buffer int[] 0 1 7 8 16 111 118 4 19 9 7 12 20 23 9 5

[test]
name: a counter that is uniform in a loop differs after it
kernel_name: search
arg_in:  0 buffer int[] 1 2 3 6 7 27 97 16 9 12 20 17 19 25 13 5
arg_in:  1 buffer int[] 2 4 8 12 16 20 30 100
arg_out: 0 buffer int[] 2 1004 1004 2008 2008 6030 7100 5020 3012 4016 6030 5020 5020 6030 4016 2008

[test]
name: nested loops have three ways out
kernel_name: three_exits
arg_in:  0 buffer int[] 1 2 3 6 7 27 97 16 9 12 20 17 19 25 13 5
arg_out: 0 buffer int[] 11 21 31 32 0 0 0 -3 33 -1 54 -4 -5 55 -2 51

[test]
name: a switch in a loop takes a different arm for each work-item
kernel_name: interpret
arg_in:  0 buffer int[] 0x0 0x1 0x24 0x93 0x1b 0x6c4 0xff 0x1234 0x55 0x4321 0x2 0x3e8 0x100 0x7b1 0xabc 0x40
arg_out: 0 buffer int[] 1 1 10 -4 -3 -33 1 -15 1 -11 0 -4 41 6 -9 31

[test]
name: a guarded division and a guarded load are not done early
kernel_name: guarded
arg_in:  0 buffer int[] repeat 0 1 3 0x7fffffff
arg_in:  1 buffer int[] 10 20 30 40
arg_out: 0 buffer int[] repeat 9 620 240 -1

[test]
name: a store to one address is made by one work-item only
kernel_name: one_writer
arg_in:  0 buffer int[] 1 2 3 6 7 27 97 16 9 12 20 17 19 25 13 5
arg_in:  1 buffer int[] -1 -1
arg_out: 1 buffer int[] 5 -1

[test]
name: the right side of a logical operator runs for some work-items only
kernel_name: short_circuit
arg_in:  0 buffer int[] series 0 1
arg_out: 0 buffer int[] 10 11 10 101 110 111 110 101 10 11 10 101 110 111 110 101
!*/

kernel void hailstone(global int *data) {
    int steps = 0;
    for (int n = data[get_global_id(0)]; n != 1; steps++) n = n & 1 ? 3 * n + 1 : n / 2;
    data[get_global_id(0)] = steps;
}

kernel void search(global int *data, global int *limits) {
    int i = 0, limit;
    while ((limit = limits[i]) <= data[get_global_id(0)]) i++;
    data[get_global_id(0)] = 1000 * i + limit;
}

int factors(int n) {
    int a, b;
    for (a = 1; a < 6; a++) {
        for (b = 1; b < 6; b++) {
            if (b > a) break;
            if (a * b == n) goto found;
            if (a + b == n - 10) return -a;
        }
    }
    return 0;
found:
    return 10 * a + b;
}

kernel void three_exits(global int *data) { data[get_global_id(0)] = factors(data[get_global_id(0)]); }

kernel void interpret(global int *data) {
    int result = 1;
    for (int code = data[get_global_id(0)]; code; code >>= 2) {
        switch (code & 3) {
        case 0: result += 5; continue;
        case 1: result *= 2;
        case 2: result -= 1; break;
        default: code >>= 2; result = -result;
        }
    }
    data[get_global_id(0)] = result;
}

kernel void guarded(global int *data, global int *table) {
    int n = data[get_global_id(0)];
    data[get_global_id(0)] = (n != 0 ? 600 / n : -1) + (n < 4 ? table[n] : -1);
}

kernel void one_writer(global int *data, global int *found) {
    if (data[get_global_id(0)] == 27) found[0] = get_global_id(0);
    if (data[get_global_id(0)] == 28) found[1] = get_global_id(0);
}

kernel void short_circuit(global int *data) {
    int n = data[get_global_id(0)], trace = 0;
    if (((n & 1) && (trace += 1, n & 2)) || (trace += 10, n & 4)) trace += 100;
    data[get_global_id(0)] = trace;
}
