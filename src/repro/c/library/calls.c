#include <stdint.h>
#define POISON 0xcd
#define keep(object) (object)
#define reserve(size) ((void *)allocate(size))
#define count_up(counter) __atomic_add_fetch((int *)(counter), 1, __ATOMIC_SEQ_CST)

static _Thread_local cl_int status;

#define expect(condition) ((condition) ? (void)0 : finish(FAILED, "line %d: `%s` is false", __LINE__, #condition))

static void expect_bytes(const void *actual, const void *expected, size_t size) {
    for (size_t at = 0; at < size; at++) {
        int is = ((const cl_uchar *)actual)[at], must = ((const cl_uchar *)expected)[at];
        if (is != must)
            finish(FAILED, "byte %zu of %zu is 0x%02x and must be 0x%02x", at, size, is, must);
    }
}

static void expect_text(const char *actual, const char *expected) {
    if (strcmp(actual, expected) != 0)
        finish(FAILED, "the text is \"%s\" and must be \"%s\"", actual, expected);
}

static void *fill_pattern(void *bytes, size_t size, cl_uint seed) {
    for (size_t at = 0; at < size; at++) {
        cl_uint mixed = (seed * 0x9e3779b9u + (cl_uint)at) * 0x85ebca6bu;
        ((cl_uchar *)bytes)[at] = (mixed ^ mixed >> 15) * 0xc2b2ae35u >> 24;
    }
    return bytes;
}

#include <pthread.h>
static pthread_t threads[64];
static int thread_count;

#define in_background(helper, argument) \
    pthread_create(&threads[thread_count++], NULL, (void *(*)(void *))(void (*)(void))helper, argument)

static void await_background(void) {
    while (thread_count > 0)
        pthread_join(threads[--thread_count], NULL);
}

/* The status of a call that gives a pointer. It is 1 if the two disagree, or if the driver has set none. */
static cl_int status_beside(const char *call, const void *result) {
    cl_int told = !strstr(call, "&status)") ? !result : status;
    status = 1;
    return !result == !told && !strstr(call, "clLinkProgram") ? 1 : told;
}

static void judge(const char *call, cl_int answer, const cl_int *allowed, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (answer == allowed[i])
            return;
    finish(FAILED, "%s gave %d, and it must give %d%s", call, answer, *allowed, count > 1 ? " or the like" : "");
}

static void *checked_pointer(const char *call, void *result) {
    judge(call, status_beside(call, result), (cl_int[]){CL_SUCCESS}, 1);
    return result;
}

static void *extension_function(const char *name) {
    cl_platform_id owner;
    CL(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof owner, &owner, NULL));
    void *address = clGetExtensionFunctionAddressForPlatform(owner, name);
    if (!address)
        finish(FAILED, "the platform has no address for %s", name);
    return address;
}

/* Every OpenCL call must succeed, unless it stands in one of these two. */
#define status_of(call) status_##call
#define fails(call, ...) judge(#call, status_##call, (cl_int[]){__VA_ARGS__}, sizeof((cl_int[]){__VA_ARGS__}) / 4)
