/* Some extensions are listed by the platform alone. */
static int offers(const char *name) {
    return has_extension(name) || count_word(text_of_platform(CL_PLATFORM_EXTENSIONS), name, " ") > 0;
}

static void require_offered(const char *name) {
    require(version >= 12 && offers(name), name);
}

/* For an extension whose functions have changed. Only from OpenCL 3.0 on does a device tell which it has. */
static void require_revision(const char *name, cl_uint minor, cl_uint patch) {
    cl_name_version entries[256];
    size_t size = 0;
    cl_uint revision = 0;
    require(version >= 30 && has_extension(name), name);
    clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, sizeof entries, entries, &size);
    for (size_t i = 0; i < size / sizeof *entries; i++)
        if (strcmp(entries[i].name, name) == 0)
            revision = entries[i].version;
    require(revision >= (minor << 12 | patch), "a later revision of the extension");
}

static int is_among(const char **names, size_t count, const char *name) {
    int found = 0;
    for (size_t i = 0; i < count; i++)
        found |= strcmp(names[i], name) == 0;
    return found;
}

static int holds_number(const cl_uint *numbers, size_t count, cl_uint number) {
    int found = 0;
    for (size_t i = 0; i < count; i++)
        found |= numbers[i] == number;
    return found;
}

/* A SPIR-V module whose kernel, `first` or else `other`, stores the 5 of a function `five` with this linkage. */
static cl_program module_with_five(int is_first, cl_uint linkage) {
    cl_uint words[] = {0x07230203, 0x10000, 0, 13, 0, 0x20011, 4, 0x20011, 5, 0x20011, 6,
                       0x7000a, 0x5f565053, 0x5f52484b, 0x6b6e696c, 0x65636e6f, 0x72646f5f, 0,
                       0x3000e, device_info(CL_DEVICE_ADDRESS_BITS) / 32, 2,
                       0x5000f, 6, 1, is_first ? 0x73726966 : 0x6568746f, is_first ? 0x74 : 0x72,
                       0x60047, 9, 41, 0x65766966, 0, linkage, 0x20013, 2, 0x40015, 3, 32, 0, 0x40020, 4, 5, 3,
                       0x4002b, 3, 5, 5, 0x40021, 6, 2, 4, 0x30021, 10, 3,
                       0x50036, 3, 9, 0, 10, 0x200f8, 11, 0x200fe, 5, 0x10038,
                       0x50036, 2, 1, 0, 6, 0x30037, 4, 7, 0x200f8, 8, 0x40039, 3, 12, 9, 0x3003e, 7, 12, 0x100fd, 0x10038};
    return compiled(clCreateProgramWithIL(context, words, sizeof words, &status), "");
}

/* 7 by 5 pixels of 4 bytes, whose rows are the least pitch apart that the device allows. */
static cl_image_desc *plane_in_buffer(void) {
    cl_image_desc *it = description(CL_MEM_OBJECT_IMAGE2D, xyz(7, 5, 1));
    size_t unit = (cl_uint)device_info(CL_DEVICE_IMAGE_PITCH_ALIGNMENT);
    expect(unit > 0);
    it->image_row_pitch = (7 + unit) / unit * unit * 4;
    it->buffer = seeded_buffer(CL_MEM_COPY_HOST_PTR, 5 * it->image_row_pitch, 1);
    return it;
}

static void *new_semaphore(void) {
    return clCreateSemaphoreWithPropertiesKHR(context, (cl_ulong[]){CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, 0}, &status);
}

static cl_ulong semaphore_info(void *of, cl_uint name) {
    cl_ulong value = 0;
    clGetSemaphoreInfoKHR(of, name, sizeof value, &value, NULL);
    return value;
}

/* A queue that command buffers can take. It has all of `properties`. */
static cl_command_queue recording_queue(cl_bitfield properties) {
    cl_bitfield all = properties | device_info(CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR);
    require((device_info(CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR) & all) == all, "command buffers on such a queue");
    return new_queue(all);
}

/* Makes `queue` suit command buffers. Revision 0.9.6 has today's parameters and queries. */
static void use_command_buffers(const char *extension) {
    require_revision(extension, 9, 6);
    queue = recording_queue(0);
}

static void *new_commands(cl_command_queue on, cl_bitfield flags) {
    return clCreateCommandBufferKHR(1, &on, flags ? (cl_ulong[]){CL_COMMAND_BUFFER_FLAGS_KHR, flags, 0} : NULL, &status);
}

static cl_ulong commands_info(void *of, cl_uint name) {
    cl_ulong value = 0;
    clGetCommandBufferInfoKHR(of, name, sizeof value, &value, NULL);
    return value;
}

static void play(void *commands) {
    cl_event event;
    clEnqueueCommandBufferKHR(0, NULL, commands, 0, NULL, &event);
    expect_completion(event);
}

/* Finished commands for the queue `on`, which copy the first 16 bytes of a buffer to the next 16. */
static void *copying_commands(cl_command_queue on, cl_mem buffer) {
    cl_bitfield properties = queue_info(on, CL_QUEUE_PROPERTIES), least = device_info(CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR);
    require((properties & least) == least && !(properties & ~device_info(CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR)), "command buffers on such a queue");
    void *commands = new_commands(on, 0);
    clCommandCopyBufferKHR(commands, NULL, NULL, buffer, buffer, 0, 16, 16, 0, NULL, NULL, NULL);
    clFinalizeCommandBufferKHR(commands);
    return commands;
}

/* A launch of one dimension, whose `fields` can be changed later. */
static void *record_mutable(void *commands, cl_kernel kernel, size_t global, cl_bitfield fields) {
    void *handle = NULL;
    require((device_info(CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR) & fields) == fields, "such a change to a recorded launch");
    clCommandNDRangeKernelKHR(commands, NULL, (cl_ulong[]){CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, fields, 0}, kernel, 1,
                              xyz(0, 0, 0), &global, xyz(1, 1, 1), 0, NULL, NULL, &handle);
    expect(handle != NULL);
    return handle;
}

/* The words of a cl_mutable_dispatch_config_khr, which changes nothing yet. */
static size_t *no_change(void *handle) {
    size_t *words = reserve(9 * sizeof(size_t));
    words[0] = (size_t)handle;
    return words;
}

static void change_argument(size_t *change, size_t index, size_t size, cl_ulong value) {
    change[1] = 1;
    change[3] = (size_t)xyz(index, size, (size_t)xyz(value, 0, 0));
}

static void change_range(size_t *change, size_t *offset, size_t *global, size_t *local) {
    memcpy(change + 6, xyz((size_t)offset, (size_t)global, (size_t)local), 3 * sizeof(size_t));
}
