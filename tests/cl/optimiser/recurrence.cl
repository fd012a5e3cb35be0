/*!
# OpenCL C 6: variables that feed each other round a loop must all change at once, as seen from the next trip.
[config]
name: A recurrence
clc_version_min: 11
global_size: 8
local_size: 8

[test]
name: two variables take each other's old values
kernel_name: fibonacci
arg_in:  0 buffer int[8] 0 1 3 4 7 8 17 33
arg_out: 0 buffer int[8] 0 1 2 3 13 21 1597 3524578
!*/

kernel void fibonacci(global int *data) {
    int a = 0, b = 1;
    for (int n = data[get_global_id(0)]; n > 0; n--) {
        int old = a;
        a = b;
        b += old;
    }
    data[get_global_id(0)] = a;
}
