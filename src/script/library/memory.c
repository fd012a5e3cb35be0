static cl_ulong memory_info(cl_mem of, cl_uint name) {
    cl_ulong value = 0;
    clGetMemObjectInfo(of, name, sizeof value, &value, NULL);
    return value;
}

/* In bytes, for the origin of a sub-buffer. */
static size_t alignment(void) {
    return device_info(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
}

/* Where a buffer's bytes come from: each of the five ways that the flags allow. */
static cl_bitfield origin_flags(int way) {
    cl_bitfield ways[] = {0, CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR,
                          CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR};
    return ways[way];
}

static void require_flags(cl_bitfield flags) {
    cl_bitfield later = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
    require(version >= 12 || !(flags & later), "OpenCL 1.2");
}

/* It holds the pattern of `seed`, whatever its flags. Memory that was only copied is then overwritten. */
static cl_mem seeded_buffer(cl_bitfield flags, size_t size, cl_uint seed) {
    cl_uchar *host = patterned(size, seed);
    int takes_host = (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0;
    require_flags(flags);
    cl_mem buffer = clCreateBuffer(context, flags, size, takes_host ? host : NULL, &status);
    if (!takes_host) {
        cl_mem stage = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, host, &status);
        clEnqueueCopyBuffer(queue, stage, buffer, 0, 0, size, 0, NULL, NULL);
        clFinish(queue);
    }
    if (!(flags & CL_MEM_USE_HOST_PTR))
        memset(host, POISON, size);
    return buffer;
}

static cl_uchar *bytes_of(cl_mem buffer) {
    size_t size = memory_info(buffer, CL_MEM_SIZE);
    cl_uchar *bytes = poisoned(size);
    cl_mem readable = buffer;
    if (memory_info(buffer, CL_MEM_FLAGS) & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)) {
        readable = clCreateBuffer(context, 0, size, NULL, &status);
        clEnqueueCopyBuffer(queue, buffer, readable, 0, 0, size, 0, NULL, NULL);
    }
    clEnqueueReadBuffer(queue, readable, CL_TRUE, 0, size, bytes, 0, NULL, NULL);
    return bytes;
}

static cl_mem watch(cl_mem memory, cl_uchar *bytes) {
    watched[watched_count % 16] = memory;
    watched_bytes[watched_count % 16] = bytes;
    watched_count++;
    return memory;
}

static cl_mem new_buffer(cl_bitfield flags, size_t size) {
    cl_uint seed = 100 + watched_count;
    cl_bitfield origin = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR) ? 0 : CL_MEM_COPY_HOST_PTR;
    return watch(seeded_buffer(flags | origin, size, seed), patterned(size, seed));
}

static cl_mem foreign_buffer(void) {
    require_cpu();
    return clCreateBuffer(other_context(), 0, 4096, NULL, &status);
}

static cl_mem sub_buffer(cl_mem parent, cl_bitfield flags, size_t origin, size_t size) {
    return clCreateSubBuffer(parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){origin, size}, &status);
}

/* 8 KiB of poison. */
static void *scratch(void) {
    if (!watched_host)
        watched_host = poisoned(8192);
    return watched_host;
}

static void expect_host_untouched(void) {
    if (watched_host)
        expect_poison(watched_host, 8192);
}

static void *map_buffer(cl_mem buffer, cl_bitfield flags, size_t offset, size_t size) {
    require(version >= 12 || flags != CL_MAP_WRITE_INVALIDATE_REGION, "OpenCL 1.2");
    return clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, offset, size, 0, NULL, NULL, &status);
}

/* The count may be stale for a moment. */
static void expect_mappings(cl_mem memory, cl_ulong count) {
    for (int tries = 0; tries < 200 && memory_info(memory, CL_MEM_MAP_COUNT) != count; tries++)
        usleep(1000);
    expect(memory_info(memory, CL_MEM_MAP_COUNT) == count);
}

static void unmap(cl_mem memory, void *mapped) {
    clEnqueueUnmapMemObject(queue, memory, mapped, 0, NULL, NULL);
    clFinish(queue);
}

/* Each layout is a row pitch and a slice pitch. The box is in bytes, rows and slices. */
static void *copy_box(void *to, size_t *to_layout, void *from, size_t *from_layout, size_t *box) {
    for (size_t z = 0; z < box[2]; z++)
        for (size_t y = 0; y < box[1]; y++)
            memcpy((cl_uchar *)to + y * to_layout[0] + z * to_layout[1],
                   (cl_uchar *)from + y * from_layout[0] + z * from_layout[1], box[0]);
    return to;
}

static size_t *pitches(size_t row, size_t slice) {
    return xyz(row, slice, 0);
}

static size_t *tight(size_t *box) {
    return pitches(box[0], box[0] * box[1]);
}

static void *packed(void *from, size_t *layout, size_t *box) {
    return copy_box(reserve(box[0] * box[1] * box[2]), tight(box), from, layout, box);
}

static void *unpack_pattern(void *to, size_t *layout, size_t *box, cl_uint seed) {
    return copy_box(to, layout, patterned(box[0] * box[1] * box[2], seed), tight(box), box);
}

/* `size` is a multiple of the pattern's. */
static void repeat_into(cl_uchar *to, size_t size, const void *pattern, size_t pattern_size) {
    memcpy(to, pattern, pattern_size);
    for (size_t done = pattern_size; done < size; done *= 2)
        memcpy(to + done, to, done < size - done ? done : size - done);
}

/* Sizes around those at which a driver may change its method. There are 8. */
static size_t odd_size(int which) {
    size_t sizes[] = {1, 3, 64, 4095, 4097, 65537, 1048577, 4194307};
    return sizes[which];
}

/* Work that keeps a queue busy for a moment, where a user event may not hold it. */
static void keep_busy(cl_command_queue on) {
    cl_mem buffer = clCreateBuffer(context, 0, 8 << 20, NULL, &status);
    for (int i = 0; i < 4; i++)
        clEnqueueCopyBuffer(on, buffer, buffer, 0, 4 << 20, 4 << 20, 0, NULL, NULL);
}

static cl_uchar *seeded_svm(cl_bitfield flags, size_t size, cl_uint seed) {
    require(svm_capabilities(), "SVM");
    require(!(flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) || svm_capabilities() & CL_DEVICE_SVM_FINE_GRAIN_BUFFER, "fine-grained SVM");
    cl_uchar *svm = clSVMAlloc(context, flags | CL_MEM_READ_WRITE, size, 0);
    expect(svm != NULL);
    clEnqueueSVMMemcpy(queue, CL_TRUE, svm, patterned(size, seed), size, 0, NULL, NULL);
    return svm;
}

static cl_uchar *new_svm(size_t size) {
    return seeded_svm(0, size, 7);
}

static cl_uchar *bytes_of_svm(void *svm, size_t size) {
    cl_uchar *bytes = poisoned(size);
    clEnqueueSVMMemcpy(queue, CL_TRUE, bytes, svm, size, 0, NULL, NULL);
    return bytes;
}

static void witness_svm(cl_command_queue on, cl_uint count, void **pointers, void *data) {
    ((int *)data)[4] = count;
    ((void **)data)[3] = pointers[count - 1];
    witness_object(on, data);
}

static cl_mem new_pipe(void) {
    require(has_pipes(), "pipes");
    return clCreatePipe(context, 0, 12, 7, NULL, &status);
}
