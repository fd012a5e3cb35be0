/* Speaks the conventions of a program of Khronos's CTS: `--list`, the variables that choose a device, and
 * the file of results. TESTS lists its tests, and each does what its name starts with. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *test;
static int is(const char *kind) { return strncmp(test, kind, strlen(kind)) == 0; }
static int index_in(const char *variable) { return getenv(variable) ? atoi(getenv(variable)) : 0; }

int main(int count, char **words) {
    char names[1024] = "", name[256];
    /* Beside the program, where a real one has its data. */
    FILE *list = fopen("TESTS", "r");
    if (!list) return puts("ERROR: no data"), 1;
    while (fscanf(list, "%255s", name) == 1) sprintf(names + strlen(names), "\t%s\n", name);
    if (count > 1 && strcmp(words[1], "--list") == 0) return fputs(names, stdout), 0;

    /* A program with one test is not told its name. */
    const char *own = test = strchr(names + 1, '\t') ? words[1] : strdup(name);
    cl_platform_id platforms[8];
    cl_device_id devices[8];
    if (strcmp(getenv("CL_DEVICE_TYPE"), "CL_DEVICE_TYPE_CPU") || clGetPlatformIDs(8, platforms, NULL) ||
        clGetDeviceIDs(platforms[index_in("CL_PLATFORM_INDEX")], CL_DEVICE_TYPE_CPU, 8, devices, NULL) ||
        clGetDeviceInfo(devices[index_in("CL_DEVICE_INDEX")], CL_DEVICE_NAME, sizeof name, name, NULL))
        return 1;
    printf("Compute Device Name = %s, Compute Device Vendor = any\nwords:", is("strays") ? "another" : name);
    for (int i = 1; i < count; i++) printf(" %s", words[i]);
    printf("\nprocess %d\n", getpid());
    fflush(stdout);

    if (is("crashes")) signal(SIGSEGV, SIG_DFL), raise(SIGSEGV);
    if (is("hangs") && access("mended", F_OK)) fprintf(fopen("hung", "w"), "%d", getpid()), fflush(NULL), pause();
    if (is("slow")) usleep(400000);
    if (is("silent")) return printf("%s passed\nPASSED sub-test.\n", test), 0;
    if (is("tells")) return printf("%s passed\nPASSED test.\n", test), 0;
    if (is("unparsed")) puts("**** ERROR: Unable to parse function name x. Skipping....");
    if (is("alone") || is("min_max_mem")) {
        if (symlink("x", "busy")) test = "fails";
        usleep(100000), unlink("busy");
    }
    if (is("fails")) printf("ERROR: %s (from /src/a.cpp:%d)\n%s FAILED\n", getenv("WHY") ?: "sum is wrong", getpid(), test);
    FILE *results = fopen(getenv("CL_CONFORMANCE_RESULTS_FILENAME"), "w");
    fprintf(results, "{\n\t\"cmd\": \"%s\",\n\t\"args\": \"\"\"\",\n\t\"results\": {\n\t\t\"%s\": \"%s\"\n\t}\n}\n", words[0],
            is("mistaken") ? "other" : own, is("fails") ? "fail" : is("skips") ? "skip" : "pass");
    fclose(results);
    return is("fails") || is("exits");
}
