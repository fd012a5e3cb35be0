/* The parameters of the kernel that is being set up. */
enum { POINTER = 1, IMAGE = 2, SAMPLER = 4, LOCAL = 8, VALUE = 16 };
typedef struct {
    char name[1025], type[1025];
    int kind;
    const char *problem;
    const void *bound;
} parameter;
static parameter parameters[1024];
static cl_uint parameter_count;

static void read_signature(cl_kernel kernel) {
    CL(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof parameter_count, &parameter_count, NULL));
    require(parameter_count <= 1024, "a kernel with fewer parameters");
    for (cl_uint at = 0; at < parameter_count; at++) {
        parameter *p = &parameters[at];
        cl_uint access, space;
        CL(clGetKernelArgInfo(kernel, at, CL_KERNEL_ARG_NAME, sizeof p->name, p->name, NULL));
        CL(clGetKernelArgInfo(kernel, at, CL_KERNEL_ARG_TYPE_NAME, sizeof p->type, p->type, NULL));
        CL(clGetKernelArgInfo(kernel, at, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access, &access, NULL));
        CL(clGetKernelArgInfo(kernel, at, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL));
        p->kind = access != CL_KERNEL_ARG_ACCESS_NONE      ? IMAGE
                  : !strcmp(p->type, "sampler_t")          ? SAMPLER
                  : space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? VALUE
                  : space == CL_KERNEL_ARG_ADDRESS_LOCAL   ? LOCAL
                                                           : POINTER;
        p->problem = "is never set";
        p->bound = NULL;
    }
}

static cl_uint named(const char *name) {
    for (cl_uint at = 0; at < parameter_count; at++)
        if (!strcmp(parameters[at].name, name))
            return at;
    finish(FAILED, "the kernel has no argument `%s`", name);
}

/* The parameter that is number `binding` among those of these kinds. */
static cl_uint descriptor(cl_uint binding, int kinds) {
    for (cl_uint at = 0; at < parameter_count; at++)
        if (parameters[at].kind & kinds && binding-- == 0)
            return at;
    finish(COULD_NOT_RUN, "a descriptor is bound past the kernel's last argument");
}

/* Whether the parameter is of one of these kinds. If not, a later binding may still set it. */
static int takes(cl_uint at, int kinds) {
    if (at >= parameter_count)
        finish(FAILED, "the kernel has no argument %u", at);
    parameters[at].problem = parameters[at].kind & kinds ? NULL : "cannot take what is bound to it";
    parameters[at].bound = NULL;
    return !parameters[at].problem;
}

static cl_mem only_as_buffer(cl_uint at, object *o) {
    require(parameters[at].kind != IMAGE, "an object that OpenCL can take as an image");
    return as_buffer(o);
}

/* A buffer or an image, as the parameter asks. `type` is the image's type in OpenCL C. */
static cl_mem as_declared(cl_uint at, object *o, picture p, const char *type) {
    parameter *own = &parameters[at];
    own->bound = o;
    for (parameter *other = parameters; other < parameters + parameter_count; other++)
        require(other->bound != o || other->kind == own->kind, "one object as both a buffer and an image");
    if (own->kind != IMAGE)
        return as_buffer(o);
    if (strcmp(own->type, type) && has_word("image1d_t image1d_array_t image1d_buffer_t image2d_t "
                                            "image2d_array_t image3d_t", own->type))
        finish(FAILED, "parameter `%s` is an image of other dimensions than the one bound to it", own->name);
    return as_image(o, p);
}

static void check_bindings(void) {
    for (cl_uint at = 0; at < parameter_count; at++)
        if (parameters[at].problem)
            finish(FAILED, "parameter `%s` %s", parameters[at].name, parameters[at].problem);
}
