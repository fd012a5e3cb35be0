static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

/* Opens the device that `wanted` names. Without one: DEVICE, else any on PLATFORM.
 * Another driver would pass in place of one that no longer loads. */
static void open_device(const char *wanted) {
    cl_platform_id platforms[64];
    cl_device_id devices[64];
    cl_uint platform_count = 0, device_count;
    char name[1024] = "", platform[1024] = "", version[1024] = "", line[4096], chosen[4096], number[16];
    int best = 0, seen = 0;
    clGetPlatformIDs(64, platforms, &platform_count);
    for (cl_uint p = 0; p < platform_count && p < 64; p++) {
        clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, sizeof platform, platform, NULL);
        clGetPlatformInfo(platforms[p], CL_PLATFORM_VERSION, sizeof version, version, NULL);
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 64, devices, &device_count) != CL_SUCCESS)
            continue;
        for (cl_uint d = 0; d < device_count && d < 64; d++) {
            clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL);
            sprintf(line, "%s, %s, %s", name, platform, version);
            sprintf(number, "%d", seen++);
            int score = !strstr(platform, PLATFORM) ? 0 : !strstr(name, DEVICE) ? 1 : 2;
            if (wanted)
                score = wanted[strspn(wanted, "0123456789")] ? !!strcasestr(line, wanted) : !strcmp(number, wanted);
            if (score > best)
                best = score, device = devices[d], strcpy(chosen, line);
        }
    }
    require(seen, "an OpenCL device");
    require(best, wanted ? "a device of that name or number" : "the platform " PLATFORM ", or an argument that picks a device");
    fprintf(stderr, "on %s\n", chosen);
    cl_int status;
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check_status(status, "clCreateContext");
    queue = clCreateCommandQueue(context, device, 0, &status);
    check_status(status, "clCreateCommandQueue");
    shared->is_open = 1;
}

static const char *device_text(cl_device_info what) {
    char *text = (char *)allocate(1 << 16);
    clGetDeviceInfo(device, what, 1 << 16, text, NULL);
    return text;
}

static uint64_t device_number(cl_device_info what) {
    uint64_t number = 0;
    clGetDeviceInfo(device, what, sizeof number, &number, NULL);
    return number;
}

static int has_word(const char *list, const char *word) {
    size_t length = strlen(word);
    for (const char *at = list; (at = strstr(at, word)); at += length)
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return 1;
    return 0;
}

static void require_extension(const char *name) {
    require(has_word(device_text(CL_DEVICE_EXTENSIONS), name), name);
}

static void require_platform_extension(const char *name) {
    cl_platform_id platform = (cl_platform_id)(uintptr_t)device_number(CL_DEVICE_PLATFORM);
    char *list = (char *)allocate(1 << 16);
    clGetPlatformInfo(platform, CL_PLATFORM_EXTENSIONS, 1 << 16, list, NULL);
    require(has_word(list, name), name);
}

/* Devices below OpenCL 3.0 have no list of features, and are taken to have them all. */
static void require_feature(const char *name) {
    cl_name_version features[256];
    size_t size;
    if (clGetDeviceInfo(device, CL_DEVICE_OPENCL_C_FEATURES, sizeof features, features, &size) != CL_SUCCESS)
        return;
    int is_listed = 0;
    for (size_t i = 0; i < size / sizeof *features; i++)
        is_listed |= !strcmp(features[i].name, name);
    require(is_listed, name);
}

static void require_language(unsigned major, const char *name) {
    cl_name_version versions[64];
    size_t size = 0;
    unsigned usual = 0;
    sscanf(device_text(CL_DEVICE_OPENCL_C_VERSION), "OpenCL C %u", &usual);
    int is_offered = usual >= major;
    if (clGetDeviceInfo(device, CL_DEVICE_OPENCL_C_ALL_VERSIONS, sizeof versions, versions, &size) == CL_SUCCESS)
        for (size_t i = 0; i < size / sizeof *versions; i++)
            is_offered |= CL_VERSION_MAJOR(versions[i].version) == major;
    require(is_offered, name);
}

static void require_group_size(const size_t *local) {
    size_t most[16] = {0};
    clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof most, most, NULL);
    require(local[0] <= most[0] && local[1] <= most[1] && local[2] <= most[2] &&
                local[0] * local[1] * local[2] <= device_number(CL_DEVICE_MAX_WORK_GROUP_SIZE),
            "larger work-groups");
}
