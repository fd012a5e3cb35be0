#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
enum { PASSED = 0, FAILED = 1, COULD_NOT_RUN = 125 };

/* What the child that calls the driver tells the parent that watches it. */
typedef struct { const char *phase; double seconds; int phases, is_open, is_judging, has_ended, status; } progress;
static volatile progress *shared;

static void enter(const char *phase, double seconds) {
    shared->phase = phase, shared->seconds = seconds, shared->phases++;
}

#include <stdarg.h>
_Noreturn static void finish(int status, const char *format, ...) {
    va_list words;
    va_start(words, format);
    fflush(NULL);
    fputs(status == PASSED ? "PASS: " : status == FAILED ? "FAIL: " : "COULD NOT RUN: ", stderr);
    vfprintf(stderr, format, words);
    fputc('\n', stderr);
    shared->status = status, shared->has_ended = 1;
    _exit(status);
}

static void require(uint64_t is_met, const char *what) {
    if (!is_met)
        finish(COULD_NOT_RUN, "this needs %s", what);
}

static void warn_if_unset(const char *name) {
    if (!getenv(name))
        fprintf(stderr, "%s was set when clcheck ran the case, and is not set now\n", name);
}

/* What the launch that is being set up must be refused with. The codes end with 0. */
static const cl_int *expected_codes;
static const char *expected_names;
static int was_refused;

static void expect_error(const char *names, const cl_int *codes) {
    expected_names = names, expected_codes = codes;
}

/* Only the binding of an argument and the launch itself count. */
static int is_expected_error(cl_int status, const char *call) {
    if (!expected_codes || (strstr(call, "clSetKernelArg") != call && strstr(call, "clEnqueueNDRangeKernel") != call))
        return 0;
    for (const cl_int *code = expected_codes; *code; code++)
        if (*code == status)
            return was_refused = 1;
    finish(FAILED, "%.*s returned %d, and the test expects %s", (int)strcspn(call, "("), call, status, expected_names);
}

static void check_status(cl_int status, const char *call) {
    if (status != CL_SUCCESS && is_expected_error(status, call)) // with expect_error
        return; // with expect_error
    if (status != CL_SUCCESS)
        finish(shared->is_open ? FAILED : COULD_NOT_RUN, "%.*s returned %d", (int)strcspn(call, "("), call, status);
}
#define CL(call) check_status(call, #call)

/* Zeroed, and aligned for the widest vector. */
static unsigned char *allocate(size_t size) {
    void *bytes = NULL;
    require(posix_memalign(&bytes, 128, size + 128) == 0, "more memory on the host");
    return memset(bytes, 0, size + 128);
}

static unsigned char *read_whole(FILE *file, const char *name, size_t *size) {
    require(file && fseek(file, 0, SEEK_END) == 0, name);
    *size = ftell(file);
    rewind(file);
    unsigned char *bytes = allocate(*size);
    require(fread(bytes, 1, *size, file) == *size, name);
    fclose(file);
    return bytes;
}
