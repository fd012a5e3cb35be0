/*!
[config]
kernel_name: twice
global_size: 2

[test]
name: pass: coarse
launch_count: 2
arg_in:  0 buffer int[2] 1 2 svm coarse
arg_out: 0 buffer int[2] 4 8

[test]
name: pass: fine
arg_in:  0 buffer int[2] 1 2 svm fine
arg_out: 0 buffer int[2] 2 4 svm fine

[test]
name: fail: a write past the end
arg_in:  0 buffer int[1] 1 svm coarse
arg_out: 0 buffer int[1] 2

[test]
name: pass: an index that the kernel lacks
expect_error: CL_INVALID_ARG_INDEX
arg_in: 1 buffer int[1] 1 svm coarse
!*/

kernel void twice(global int *data) { data[get_global_id(0)] *= 2; }
