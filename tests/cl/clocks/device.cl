/*!
# OpenCL C 6.15.21: the clock that the work-items of a device share.
[config]
name: The clock of a device
clc_version_min: 30
require_device_extensions: cl_khr_kernel_clock
require_device_features: int64 kernel_clock_scope_device

[test]
name: the macros are defined
kernel_name: macros
arg_out: 0 buffer int[2] repeat 1

[test]
name: the clock of the device runs forwards
kernel_name: of_device
global_size: 8
local_size: 4
arg_in:  1 int 1000000
arg_out: 0 buffer int3[] repeat 1
!*/

#include "clock.h"

CLOCK_KERNEL(of_device, clock_read_device, clock_read_hilo_device)

kernel void macros(global int *out) {
#ifdef cl_khr_kernel_clock
    out[0] = 1;
#endif
#if __opencl_c_kernel_clock_scope_device >= 1
    out[1] = 1;
#endif
}
