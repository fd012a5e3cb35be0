/* Narrow faults of a runtime, for `layer.h`. SEEDED_BUG names the one that is there. */

static int bug(const char *name) {
    return getenv("SEEDED_BUG") && strcmp(getenv("SEEDED_BUG"), name) == 0;
}

#define EVENTS cl_uint count, const cl_event *waits, cl_event *event

static cl_int fill(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t width, size_t offset, size_t size, EVENTS) {
    if (bug("fill_halves_wide_pattern") && width == 128) width = 64;
    if (bug("fill_crashes") && width == 32) abort();
    return real->clEnqueueFillBuffer(queue, buffer, pattern, width, offset, size, count, waits, event);
}

static cl_int copy(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_at, size_t to_at, size_t size, EVENTS) {
    if (bug("copy_waits_for_first_only") && count > 1) count = 1;
    if (bug("copy_takes_overlap") && from == to) return CL_SUCCESS;
    return real->clEnqueueCopyBuffer(queue, from, to, from_at, to_at, size, count, waits, event);
}

static cl_int read_box(cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t *origin, const size_t *host_origin,
                       const size_t *region, size_t row, size_t slice, size_t host_row, size_t host_slice, void *host, EVENTS) {
    size_t flat[3] = {host_origin[0], host_origin[1], 0};
    if (bug("flat_read_drops_host_z") && region[2] == 1) host_origin = flat;
    return real->clEnqueueReadBufferRect(queue, buffer, blocks, origin, host_origin, region, row, slice, host_row, host_slice, host,
                                         count, waits, event);
}

static cl_int memory_info(cl_mem memory, cl_mem_info name, QUERY) {
    if (bug("offset_is_32_bits") && name == CL_MEM_OFFSET) return ANSWER(cl_uint, 0);
    return real->clGetMemObjectInfo(memory, name, room, value, size);
}

static cl_mem sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void *region, cl_int *status) {
    cl_mem made = real->clCreateSubBuffer(parent, flags, type, region, status);
    if (bug("refusal_leaks_parent") && status && *status == CL_MISALIGNED_SUB_BUFFER_OFFSET) real->clRetainMemObject(parent);
    return made;
}

static cl_int barrier(cl_command_queue queue, EVENTS) {
    return (bug("barrier_is_a_marker") ? real->clEnqueueMarkerWithWaitList : real->clEnqueueBarrierWithWaitList)(queue, count, waits, event);
}

static void install(cl_icd_dispatch *table) {
    table->clEnqueueFillBuffer = fill;
    table->clEnqueueCopyBuffer = copy;
    table->clEnqueueReadBufferRect = read_box;
    table->clGetMemObjectInfo = memory_info;
    table->clCreateSubBuffer = sub_buffer;
    table->clEnqueueBarrierWithWaitList = barrier;
}
