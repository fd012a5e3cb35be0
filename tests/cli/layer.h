/* The frame of a loader layer. A test defines `install`, which puts its own functions into the table;
 * they reach the driver through `real`. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const cl_icd_dispatch *real;
static void install(cl_icd_dispatch *table);

/* Answers a query with these bytes. It needs the parameters that QUERY names. */
#define QUERY size_t room, void *value, size_t *size
#define ANSWER_BYTES(bytes, length) answer(bytes, length, room, value, size)
#define ANSWER(type, ...) ANSWER_BYTES((type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))
#define ANSWER_TEXT(text) ANSWER_BYTES(text, strlen(text) + 1)

static cl_int answer(const void *bytes, size_t length, QUERY) {
    if (value && room < length) return CL_INVALID_VALUE;
    if (value) memcpy(value, bytes, length);
    if (size) *size = length;
    return CL_SUCCESS;
}

cl_int clGetLayerInfo(cl_layer_info name, QUERY) {
    return name == CL_LAYER_API_VERSION ? ANSWER(cl_uint, CL_LAYER_API_VERSION_100) : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *next, cl_uint *own_entries, const cl_icd_dispatch **own) {
    static cl_icd_dispatch table;
    real = next;
    install(&table);
    *own_entries = sizeof table / sizeof(void *);
    *own = &table;
    return CL_SUCCESS;
}
