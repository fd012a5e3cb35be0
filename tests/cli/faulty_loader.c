/* Stands between clcheck and the real OpenCL loader, for faults that no driver gives on demand.
 *
 *   FAULT_CALL    the function to spoil
 *   FAULT_ACTION  abort, hang, error, garble (what a read returns) or leak
 *   FAULT_FROM, FAULT_TO  which calls, counted from 1
 *   FAULT_TALLY   a file through which all processes count together; without it, each counts alone
 *   FAULT_PRELUDE text to put before each program's source
 *
 * A hang starts a child first, and writes both process ids to the file `hung`.
 */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define OUT_OF_RESOURCES (-5)
#define REAL(name) ((__typeof__(&name))dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #name))

enum effect { NONE, ERROR, GARBLE };

static long count_call(void) {
    static long own;
    const char *tally = getenv("FAULT_TALLY");
    if (!tally) return ++own;
    int file = open(tally, O_WRONLY | O_CREAT | O_APPEND, 0600);
    long count = write(file, ".", 1) == 1 ? lseek(file, 0, SEEK_CUR) : 0;
    close(file);
    return count;
}

static void hang(void) {
    pid_t child = fork();
    if (child != 0) {
        FILE *file = fopen("hung", "a");
        fprintf(file, "%d %d\n", getpid(), child);
        fclose(file);
    }
    for (;;) pause();
}

static enum effect fault(const char *call) {
    const char *action = getenv("FAULT_ACTION");
    if (strcmp(call, getenv("FAULT_CALL")) != 0) return NONE;
    long count = count_call();
    if (count < atol(getenv("FAULT_FROM")) || count > atol(getenv("FAULT_TO"))) return NONE;
    fprintf(stderr, "\033[31mlast words of %s\n", call);
    if (strcmp(action, "abort") == 0) abort();
    if (strcmp(action, "hang") == 0) hang();
    if (strcmp(action, "error") == 0) return ERROR;
    if (strcmp(action, "garble") == 0) return GARBLE;
    memset(malloc(300 << 20), 1, 300 << 20);
    return NONE;
}

int clGetPlatformIDs(unsigned room, void *platforms, unsigned *count) {
    return platforms && fault(__func__) ? OUT_OF_RESOURCES : REAL(clGetPlatformIDs)(room, platforms, count);
}

void *clCreateContext(void *properties, unsigned count, void *devices, void *notify, void *data, int *error) {
    if (!fault(__func__)) return REAL(clCreateContext)(properties, count, devices, notify, data, error);
    *error = OUT_OF_RESOURCES;
    return NULL;
}

void *clCreateProgramWithSource(void *context, unsigned count, const char **texts, const size_t *lengths, int *error) {
    const char *prelude = getenv("FAULT_PRELUDE");
    if (!prelude) return REAL(clCreateProgramWithSource)(context, count, texts, lengths, error);
    const char *both[] = {prelude, texts[0]};
    const size_t both_lengths[] = {0, lengths ? lengths[0] : 0};
    return REAL(clCreateProgramWithSource)(context, 2, both, both_lengths, error);
}

int clBuildProgram(void *program, unsigned count, void *devices, char *options, void *notify, void *data) {
    return fault(__func__) ? OUT_OF_RESOURCES : REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

int clFinish(void *queue) {
    int status = REAL(clFinish)(queue);
    return fault(__func__) ? OUT_OF_RESOURCES : status;
}

int clEnqueueReadBuffer(void *queue, void *buffer, unsigned blocking, size_t offset, size_t size, char *target,
                        unsigned waits, void *wait_list, void *event) {
    enum effect effect = fault(__func__);
    if (effect == ERROR) return OUT_OF_RESOURCES;
    int status = REAL(clEnqueueReadBuffer)(queue, buffer, blocking, offset, size, target, waits, wait_list, event);
    if (effect == GARBLE) target[0] ^= 1;
    return status;
}

int clReleaseProgram(void *program) {
    return fault(__func__) ? OUT_OF_RESOURCES : REAL(clReleaseProgram)(program);
}

int clReleaseContext(void *context) {
    return fault(__func__) ? OUT_OF_RESOURCES : REAL(clReleaseContext)(context);
}
