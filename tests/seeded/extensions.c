/* A loader layer that spoils one thing that an extension adds. scripts/extension-power builds it with tests/cli/layer.h.
 *
 * SEEDED_PRELUDE goes before each program's source. SEEDED_FUNCTION names a function that then does nothing.
 * SEEDED_QUERY is the number of a query whose answer is then spoilt. SEEDED_LINKAGE turns LinkOnceODR into Export.
 */
static const char *setting(const char *name) { return getenv(name) ? getenv(name) : ""; }

static cl_program from_source(cl_context context, cl_uint count, const char **texts, const size_t *lengths, cl_int *status) {
    const char *all[count + 1];
    size_t sizes[count + 1];
    all[0] = setting("SEEDED_PRELUDE"), sizes[0] = 0;
    if (!*all[0] || !texts || !count) return real->clCreateProgramWithSource(context, count, texts, lengths, status);
    for (cl_uint i = 0; i < count; i++) all[i + 1] = texts[i], sizes[i + 1] = lengths ? lengths[i] : 0;
    return real->clCreateProgramWithSource(context, count + 1, all, sizes, status);
}

static cl_program from_module(cl_context context, const void *module, size_t size, cl_int *status) {
    enum { DECORATE = 71, LINKAGE = 41, LINK_ONCE = 2 };
    cl_uint *words = memcpy(malloc(size), module, size);
    for (size_t at = 5; at < size / 4 && words[at] >> 16; at += words[at] >> 16)
        if ((words[at] & 0xffff) == DECORATE && words[at + 2] == LINKAGE) words[at + (words[at] >> 16) - 1] &= ~LINK_ONCE;
    return real->clCreateProgramWithIL(context, words, size, status);
}

static size_t nothing(void) { return 0; }

static void *address_of(cl_platform_id platform, const char *name) {
    return strcmp(name, setting("SEEDED_FUNCTION")) ? real->clGetExtensionFunctionAddressForPlatform(platform, name) : nothing;
}

/* Each answer is a byte shorter than it should be, and its first byte has two more bits. */
static cl_int spoilt(cl_int status, cl_uint name, QUERY) {
    if (status != CL_SUCCESS || name != strtoul(setting("SEEDED_QUERY"), NULL, 0)) return status;
    if (size) --*size;
    if (value && room) *(char *)value |= 3;
    return status;
}

#define SPOIL(call, type) \
    static cl_int own_##call(type object, cl_uint name, QUERY) { return spoilt(real->call(object, name, room, value, size), name, room, value, size); }
SPOIL(clGetPlatformInfo, cl_platform_id)
SPOIL(clGetDeviceInfo, cl_device_id)
SPOIL(clGetProgramInfo, cl_program)

static void install(cl_icd_dispatch *table) {
    table->clCreateProgramWithSource = from_source;
    table->clGetExtensionFunctionAddressForPlatform = address_of;
    table->clGetPlatformInfo = own_clGetPlatformInfo;
    table->clGetDeviceInfo = own_clGetDeviceInfo;
    table->clGetProgramInfo = own_clGetProgramInfo;
    if (getenv("SEEDED_LINKAGE")) table->clCreateProgramWithIL = from_module;
}
