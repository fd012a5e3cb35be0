/*!
# OpenCL C 6.15.21 on Intel's CPU runtime. It reports all three clocks to the host but lists none of their features,
# so it skips the other files here. A test cannot require a capability.
[config]
name: Clocks whose features are not listed
clc_version_min: 30
platform_regex: ^Intel\(R\) OpenCL$
require_device_extensions: cl_khr_kernel_clock
global_size: 8
local_size: 4

[test]
name: the macros of the features are defined
kernel_name: macros
global_size: 1
local_size: 1
arg_out: 0 buffer int[3] repeat 1

[test]
name: the clock of the device runs forwards
kernel_name: of_device
arg_in:  1 int 1000000
arg_out: 0 buffer int3[] repeat 1

[test]
name: the clock of the work-group runs forwards
kernel_name: of_work_group
arg_in:  1 int 1000000
arg_out: 0 buffer int3[] repeat 1

[test]
name: the clock of the sub-group runs forwards
kernel_name: of_sub_group
arg_in:  1 int 1000000
arg_out: 0 buffer int3[] repeat 1
!*/

#include "clock.h"

CLOCK_KERNEL(of_device, clock_read_device, clock_read_hilo_device)
CLOCK_KERNEL(of_work_group, clock_read_work_group, clock_read_hilo_work_group)
CLOCK_KERNEL(of_sub_group, clock_read_sub_group, clock_read_hilo_sub_group)

kernel void macros(global int *out) {
#if __opencl_c_kernel_clock_scope_device >= 1
    out[0] = 1;
#endif
#if __opencl_c_kernel_clock_scope_work_group >= 1
    out[1] = 1;
#endif
#if __opencl_c_kernel_clock_scope_sub_group >= 1
    out[2] = 1;
#endif
}
