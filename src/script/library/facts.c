static cl_platform_id platform;

/* The lower of the platform's and the device's, such as 12 for OpenCL 1.2. */
static int version;

static size_t origin_zero[3];

/* The objects and the host memory that a refused call must leave as they are. */
static cl_mem watched[16];

static cl_uchar *watched_bytes[16], *watched_host;

static int watched_count;

static size_t *xyz(size_t x, size_t y, size_t z) {
    return memcpy(reserve(3 * sizeof(size_t)), (size_t[]){x, y, z}, 3 * sizeof(size_t));
}

/* Origins and regions that are overwritten as soon as their call has returned, as an application may. */
static size_t lent_triples[12], lent_count;

static size_t *lent_xyz(size_t x, size_t y, size_t z) {
    lent_count++;
    return memcpy(lent_triples + lent_count % 4 * 3, xyz(x, y, z), 3 * sizeof(size_t));
}

static void reuse_triples(void) {
    memset(lent_triples, 0, sizeof lent_triples);
}

static void *poisoned(size_t size) {
    return memset(reserve(size), POISON, size);
}

static void expect_poison(const void *bytes, size_t size) {
    expect_bytes(bytes, poisoned(size), size);
}

static cl_uchar *patterned(size_t size, cl_uint seed) {
    return fill_pattern(reserve(size), size, seed);
}

/* The driver has written something there, and nothing behind it. */
static void expect_written(const void *bytes, size_t size) {
    expect(size == 0 || memcmp(bytes, poisoned(size), size) != 0);
    expect_poison((const char *)bytes + size, 8);
}

static cl_uchar pattern_at(cl_uint seed, size_t at) {
    return patterned(at + 1, seed)[at];
}

static int count_device(cl_device_id *all, size_t count) {
    int found = 0;
    for (size_t i = 0; i < count && i < 64; i++)
        found += all[i] == device;
    return found;
}

static cl_ulong device_info(cl_uint name) {
    cl_ulong value = 0;
    clGetDeviceInfo(device, name, sizeof value, &value, NULL);
    return value;
}

static char *text_of_device(cl_uint name) {
    size_t size = 0;
    clGetDeviceInfo(device, name, 0, NULL, &size);
    char *text = reserve(size + 1);
    clGetDeviceInfo(device, name, size + 1, text, NULL);
    return text;
}

static char *text_of_platform(cl_uint name) {
    size_t size = 0;
    clGetPlatformInfo(platform, name, 0, NULL, &size);
    char *text = reserve(size + 1);
    clGetPlatformInfo(platform, name, size + 1, text, NULL);
    return text;
}

/* Of a text such as "OpenCL 1.2 anything", after `start`. 0 if it has another form. */
static int version_in(const char *text, const char *start) {
    const char *digits = text + strlen(start);
    if (strncmp(text, start, strlen(start)) != 0 || strlen(digits) < 3 || digits[1] != '.')
        return 0;
    return 10 * atoi(digits) + atoi(digits + 2);
}

static int major_and_minor(cl_uint packed) {
    return 10 * (packed >> 22) + (packed >> 12 & 1023);
}

static int count_word(const char *list, const char *word, const char *separator) {
    int count = 0;
    while (*list) {
        size_t length = strcspn(list, separator);
        count += length == strlen(word) && strncmp(list, word, length) == 0;
        list += list[length] ? length + 1 : length;
    }
    return count;
}

/* The list and the array name the same things, each once. */
static void expect_same_names(const char *list, const char *separator, cl_name_version *entries, size_t count) {
    size_t words = 0;
    for (const char *at = list; *at; at++)
        words += *at != *separator && (at == list || at[-1] == *separator);
    expect(count == words);
    for (size_t i = 0; i < count; i++)
        expect(count_word(list, entries[i].name, separator) == 1);
}

static int has_extension(const char *name) {
    return count_word(text_of_device(CL_DEVICE_EXTENSIONS), name, " ") > 0;
}

static int has_feature(const char *name) {
    cl_name_version entries[128];
    size_t size = 0;
    int count = 0;
    clGetDeviceInfo(device, CL_DEVICE_OPENCL_C_FEATURES, sizeof entries, entries, &size);
    for (size_t i = 0; i < size / sizeof *entries; i++)
        count += strcmp(entries[i].name, name) == 0;
    return count > 0;
}

/* From OpenCL 3.0 on, the compiler has a feature exactly if the device has. */
static void expect_feature(const char *name, cl_ulong is_there) {
    if (version >= 30 && device_info(CL_DEVICE_COMPILER_AVAILABLE))
        expect(has_feature(name) == (is_there != 0));
}

/* The least that a limit may be: under the full profile, and under any other. */
static cl_ulong least(cl_ulong full, cl_ulong embedded) {
    if (device_info(CL_DEVICE_TYPE) == CL_DEVICE_TYPE_CUSTOM)
        return 0;
    return strcmp(text_of_device(CL_DEVICE_PROFILE), "FULL_PROFILE") == 0 ? full : embedded;
}

/* A limit of an optional feature is 0 without it. */
static void expect_limit(cl_ulong value, cl_ulong has_it, cl_ulong minimum) {
    if (has_it)
        expect(value >= minimum);
    else
        expect(value == 0);
}

static int has_images(void) {
    return device_info(CL_DEVICE_IMAGE_SUPPORT);
}

static int has_pipes(void) {
    return version >= 30 ? device_info(CL_DEVICE_PIPE_SUPPORT) != 0 : version >= 20;
}

static int has_device_queues(void) {
    return version >= 30 ? device_info(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES) != 0 : version >= 20;
}

static cl_bitfield svm_capabilities(void) {
    return version >= 20 ? device_info(CL_DEVICE_SVM_CAPABILITIES) : 0;
}

static int has_sub_groups(void) {
    return version >= 21 && device_info(CL_DEVICE_MAX_NUM_SUB_GROUPS) > 0;
}

static int has_il(void) {
    return version >= 21 && strlen(text_of_device(CL_DEVICE_IL_VERSION)) > 0;
}

static int has_timers(void) {
    cl_ulong resolution = 0;
    if (version >= 21)
        clGetPlatformInfo(platform, CL_PLATFORM_HOST_TIMER_RESOLUTION, sizeof resolution, &resolution, NULL);
    return resolution > 0;
}

/* For what would reach outside an object, or into another context, if the driver did not refuse it. */
static void require_cpu(void) {
    require(device_info(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU, "a CPU device, since a wrong answer could harm any other");
}

static cl_command_queue new_queue(cl_bitfield properties) {
    cl_bitfield offered = device_info(CL_DEVICE_QUEUE_PROPERTIES) | CL_QUEUE_PROFILING_ENABLE;
    require((offered & properties) == properties, "out-of-order queues");
    return clCreateCommandQueue(context, device, properties, &status);
}

static cl_ulong queue_info(cl_command_queue of, cl_uint name) {
    cl_ulong value = 0;
    clGetCommandQueueInfo(of, name, sizeof value, &value, NULL);
    return value;
}

static cl_ulong context_info(cl_context of, cl_uint name) {
    cl_ulong value = 0;
    clGetContextInfo(of, name, sizeof value, &value, NULL);
    return value;
}

static cl_context_properties *on_platform(void) {
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    return memcpy(reserve(sizeof properties), properties, sizeof properties);
}

/* A GPU takes long to make a context, so the cases of a worker share these. */
static cl_context second_context, scrap_context;

static cl_context other_context(void) {
    if (!second_context)
        second_context = keep(clCreateContext(on_platform(), 1, &device, NULL, NULL, &status));
    return second_context;
}

/* A command that is terminated may take its context along, so such cases move to one of their own. */
static void use_scrap_context(void) {
    if (!scrap_context || status_of(clCreateCommandQueue(scrap_context, device, 0, &status)) != CL_SUCCESS)
        scrap_context = keep(clCreateContext(NULL, 1, &device, NULL, NULL, &status));
    context = scrap_context;
    queue = new_queue(0);
}

/* Such a queue may be of no more use, so it is neither finished nor released. */
static void abandon_queue(void) {
    keep(queue);
    queue = clCreateCommandQueue(other_context(), device, 0, &status);
}

static void require_partition(cl_device_partition_property kind) {
    cl_device_partition_property offered[16] = {0};
    int is_offered = 0;
    if (version >= 12)
        clGetDeviceInfo(device, CL_DEVICE_PARTITION_PROPERTIES, sizeof offered, offered, NULL);
    for (int i = 0; i < 16; i++)
        is_offered |= offered[i] == kind;
    require(is_offered && device_info(CL_DEVICE_PARTITION_MAX_SUB_DEVICES) >= 2, "that kind of sub-device");
}

static cl_device_id *two_sub_devices(void) {
    cl_device_id *parts = reserve(2 * sizeof(cl_device_id));
    require_partition(CL_DEVICE_PARTITION_BY_COUNTS);
    cl_device_partition_property counts[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0, 0};
    clCreateSubDevices(device, counts, 2, parts, NULL);
    return parts;
}

/* A valid device that is not in the context, once use_sub_device has been called. */
static cl_device_id stranger;

static void use_sub_device(void) {
    cl_device_id *parts = two_sub_devices();
    device = parts[0];
    stranger = parts[1];
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    queue = new_queue(0);
}

static void begin_case(void) {
    if (!platform) {
        platform = (cl_platform_id)device_info(CL_DEVICE_PLATFORM);
        int own = version_in(text_of_device(CL_DEVICE_VERSION), "OpenCL ");
        version = version_in(text_of_platform(CL_PLATFORM_VERSION), "OpenCL ");
        version = own < version ? own : version;
    }
    watched_count = 0;
    watched_host = NULL;
    stranger = NULL;
    queue = clCreateCommandQueue(context, device, 0, &status);
}
