static cl_kernel create_kernel(cl_program program, const char *name) {
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    check_status(status, "clCreateKernel");
    return kernel;
}

static void set_memory(cl_kernel kernel, cl_uint at, cl_mem memory) {
    CL(clSetKernelArg(kernel, at, sizeof memory, &memory));
}

static void set_value(cl_kernel kernel, cl_uint at, data value) {
    CL(clSetKernelArg(kernel, at, value.size, value.bytes));
}

static void set_sampler(cl_kernel kernel, cl_uint at, cl_bool normalized, cl_addressing_mode mode,
                        cl_filter_mode filter) {
    cl_int status;
    cl_sampler sampler = clCreateSampler(context, normalized, mode, filter, &status);
    check_status(status, "clCreateSampler");
    CL(clSetKernelArg(kernel, at, sizeof sampler, &sampler));
}

/* Runs the kernel to its end, and releases it. */
static void launch(cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
                   const size_t *local) {
    cl_event event;
    CL(clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, 0, NULL, &event));
    if (was_refused) // with expect_error
        return; // with expect_error
    complete_command(event, "the kernel's event");
    CL(clReleaseKernel(kernel));
}

/* Work-groups have the size that the kernel requires, or else the one asked for, where 0 leaves it at 1. */
static void launch_groups(cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *groups,
                          const size_t *asked) {
    size_t required[3], global[3] = {1, 1, 1}, local[3] = {1, 1, 1};
    CL(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required, required, NULL));
    for (cl_uint i = 0; i < dimensions; i++) {
        require(!required[i] || !asked[i] || required[i] == asked[i], "a group size that suits reqd_work_group_size");
        local[i] = required[i] ? required[i] : asked[i] ? asked[i] : 1;
        global[i] = groups[i] * local[i];
    }
    if (expected_codes) { // with expect_error
        launch(kernel, dimensions, offset, global, local); // with expect_error
        return; // with expect_error
    } // with expect_error
    require_group_size(local);
    launch(kernel, dimensions, offset, global, local);
}

static void expect_launch_refused(cl_kernel kernel) {
    if (!was_refused)
        finish(FAILED, "the launch was accepted, and the test expects %s", expected_names);
    expected_codes = NULL, was_refused = 0;
    CL(clFinish(queue));
    CL(clReleaseKernel(kernel));
}
