static cl_int build_error; /* Once it is set, the later steps of a build do nothing. */

static char build_log[1 << 16];

static cl_program logged(cl_program program) {
    size_t size = 0;
    if (!program || clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) != CL_SUCCESS)
        return program;
    char *text = (char *)allocate(size);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, text, NULL);
    for (size = strlen(text); size && strchr(" \t\r\n", text[size - 1]);) // with search_log require_header
        text[--size] = 0; // with search_log require_header
    size_t used = strlen(build_log); // with search_log require_header
    snprintf(build_log + used, sizeof build_log - used, size ? "%s\n" : "%s", text); // with search_log require_header
    fprintf(stderr, *text ? "%s\n" : "%s", text);
    return program;
}

static cl_program from_source(const char *path) {
    size_t size;
    const char *text = (const char *)read_whole(fopen(path, "rb"), path, &size);
    return build_error ? NULL : clCreateProgramWithSource(context, 1, &text, &size, &build_error);
}

static cl_program from_binary(const char *path) {
    size_t size;
    const unsigned char *binary = read_whole(fopen(path, "rb"), path, &size);
    return clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &build_error);
}

static cl_program from_spirv(const char *path) {
    size_t size;
    const unsigned char *module = read_whole(fopen(path, "rb"), path, &size);
    return clCreateProgramWithIL(context, module, size, &build_error);
}

static void specialise(cl_program program, cl_uint id, size_t size, uint64_t bits) {
    if (!build_error)
        build_error = clSetProgramSpecializationConstant(program, id, size, &bits);
}

static cl_program build(cl_program program, const char *options) {
    if (build_error)
        return NULL;
    build_error = clBuildProgram(program, 1, &device, options, NULL, NULL);
    cl_build_status status = CL_BUILD_SUCCESS;
    clGetProgramBuildInfo(logged(program), device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL);
    if (!build_error && status == CL_BUILD_ERROR)
        finish(FAILED, "clBuildProgram succeeded, but the build's status is CL_BUILD_ERROR");
    return program;
}

static cl_program compile(cl_program unit, const char *options, cl_uint count, cl_program *headers,
                          const char **names) {
    if (build_error)
        return NULL;
    build_error = clCompileProgram(unit, 1, &device, options, count, headers, names, NULL, NULL);
    return logged(unit);
}

static cl_program link_parts(cl_uint count, const cl_program *parts, const char *options) {
    if (build_error)
        return NULL;
    return logged(clLinkProgram(context, 1, &device, options, count, parts, NULL, NULL, &build_error));
}

/* A new program, made from the binary of a built one. */
static cl_program from_binary_of(cl_program built) {
    size_t size = 0;
    if (build_error)
        return NULL;
    CL(clGetProgramInfo(built, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    const unsigned char *binary = allocate(size);
    CL(clGetProgramInfo(built, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    CL(clReleaseProgram(built));
    return clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &build_error);
}

/* A header that was not copied is no fault of the driver's. */
static void require_header(const char *name) {
    if (build_error && strstr(build_log, name) && strstr(build_log, "not found"))
        finish(COULD_NOT_RUN, "this needs the header %s, which README.md lists as missing", name);
}

static void expect_built(cl_program program) {
    if (build_error || !program)
        finish(FAILED, "the build failed with error %d", build_error);
}

/* Refused options count only where they are all the test's own. */
static void expect_refused(cl_program program, int options_are_own) {
    int is_about_options = build_error == CL_INVALID_BUILD_OPTIONS || build_error == CL_INVALID_COMPILER_OPTIONS ||
                           build_error == CL_INVALID_LINKER_OPTIONS;
    if (build_error == CL_BUILD_PROGRAM_FAILURE || build_error == CL_COMPILE_PROGRAM_FAILURE ||
        build_error == CL_LINK_PROGRAM_FAILURE || (is_about_options && options_are_own)) {
        build_error = CL_SUCCESS;
        return;
    }
    if (!build_error && program)
        finish(FAILED, "the program built, and it must not");
    finish(FAILED, "the build broke down with error %d, which is no refusal", build_error);
}

/* The text that patterns are tried on, and where the last match in it ended. */
static char *searched;
static char *searched_up_to;

/* Patterns do not see the file in `FILE:LINE:`. */
static void search_log(void) {
    char *to = searched = searched_up_to = (char *)allocate(sizeof build_log);
    for (const char *at = build_log; *at;) {
        size_t name = strcspn(at, " \t\r\n:"), digits = at[name] == ':' ? strspn(at + name + 1, "0123456789") : 0;
        int is_place = name && digits && at[name + 1 + digits] == ':';
        at += is_place ? name : 0;
        for (size_t kept = is_place ? digits + 2 : name ? name : 1; kept--;)
            *to++ = *at++;
    }
    *to = 0;
}

/* Each zero byte counts as the end of a line. */
static void search_binary(cl_program built) {
    size_t size = 0;
    CL(clGetProgramInfo(built, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    if (!size)
        finish(FAILED, "the program's binary is empty");
    searched = searched_up_to = (char *)allocate(size + 1);
    CL(clGetProgramInfo(built, CL_PROGRAM_BINARIES, sizeof searched, &searched, NULL));
    for (searched[size] = 0; size--;)
        searched[size] = searched[size] ? searched[size] : '\n';
}

typedef enum { PRESENT, NEXT, ABSENT } demand;

#include <regex.h>
/* `posix` is an extended regular expression over bytes. */
static void expect_pattern(demand wanted, const char *posix, const char *problem) {
    regex_t compiled;
    regmatch_t match;
    char *start = wanted == NEXT ? searched_up_to : searched;
    require(regcomp(&compiled, posix, REG_EXTENDED | REG_NEWLINE) == 0, "glibc's regular expressions");
    int is_found = regexec(&compiled, start, 1, &match, start > searched && start[-1] != '\n' ? REG_NOTBOL : 0) == 0;
    if (is_found == (wanted == ABSENT))
        finish(FAILED, "%s", problem);
    if (is_found)
        searched_up_to = start + match.rm_eo;
}
