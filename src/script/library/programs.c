static cl_program from_text(const char *text) {
    require(device_info(CL_DEVICE_COMPILER_AVAILABLE), "a compiler");
    return clCreateProgramWithSource(context, 1, &text, NULL, &status);
}

static cl_program built(cl_program program, const char *options) {
    clBuildProgram(program, 1, &device, options, NULL, NULL);
    return program;
}

static cl_program compiled(cl_program program, const char *options) {
    require(version >= 12 && device_info(CL_DEVICE_LINKER_AVAILABLE), "separate compilation and linking");
    clCompileProgram(program, 1, &device, options, 0, NULL, NULL, NULL, NULL);
    return program;
}

static cl_program linked(cl_uint count, cl_program *parts, const char *options) {
    return clLinkProgram(context, 1, &device, options, count, parts, NULL, NULL, &status);
}

/* Builds take most of the time, so the cases about programs share these few texts. */
static const char *small_text(void) {
    return "#ifndef VALUE\n#define VALUE 1\n#endif\n"
           "kernel void first(global int *out) { *out = VALUE; }\n"
           "#ifdef MORE\nkernel void second(global int *out, int value) { *out = value; }\n#endif\n"
           "#ifdef BROKEN\n#error broken on purpose\n#endif\n";
}

static cl_program small_program(void) {
    return from_text(small_text());
}

static cl_program kept_small_program;

static cl_program kept_small(void) {
    if (!kept_small_program)
        kept_small_program = keep(built(small_program(), "-D MORE"));
    return kept_small_program;
}

static cl_program kept_parts[2];

/* The worker keeps these, but not for a case that has moved to a sub-device. */
static cl_program kept_part(int which, const char *text) {
    if (stranger)
        return compiled(from_text(text), "");
    if (!kept_parts[which])
        kept_parts[which] = keep(compiled(from_text(text), ""));
    return kept_parts[which];
}

static cl_program caller(void) {
    return kept_part(0, "int callee(void); kernel void first(global int *out) { *out = callee(); }");
}

static cl_program callee(void) {
    return kept_part(1, "int callee(void) { return 5; }");
}

/* A SPIR-V module whose kernel `first` stores the specialisation constant 7, which is 1 unless it is set. */
static void *small_module(size_t *size) {
    cl_uint words[] = {0x07230203, 0x10000, 0, 9, 0, 0x20011, 4, 0x20011, 6,
                       0x3000e, device_info(CL_DEVICE_ADDRESS_BITS) / 32, 2, 0x5000f, 6, 1, 0x73726966, 0x74,
                       0x40047, 5, 1, 7, 0x20013, 2, 0x40015, 3, 32, 0, 0x40020, 4, 5, 3, 0x40032, 3, 5, 1,
                       0x40021, 6, 2, 4, 0x50036, 2, 1, 0, 6, 0x30037, 4, 7, 0x200f8, 8, 0x3003e, 7, 5, 0x100fd, 0x10038};
    *size = sizeof words;
    return memcpy(reserve(sizeof words), words, sizeof words);
}

static cl_program from_module(void) {
    size_t size;
    require(version >= 21 && strstr(text_of_device(CL_DEVICE_IL_VERSION), "SPIR-V_1.0"), "SPIR-V");
    void *module = small_module(&size);
    return clCreateProgramWithIL(context, module, size, &status);
}

static cl_ulong program_info(cl_program of, cl_uint name) {
    cl_ulong value = 0;
    clGetProgramInfo(of, name, sizeof value, &value, NULL);
    return value;
}

static char *text_of_program(cl_program of, cl_uint name) {
    char *text = reserve(8192);
    clGetProgramInfo(of, name, 8191, text, NULL);
    return text;
}

static cl_int build_info(cl_program of, cl_uint name) {
    cl_int value = 77;
    clGetProgramBuildInfo(of, device, name, sizeof value, &value, NULL);
    return value;
}

static char *text_of_build(cl_program of, cl_uint name) {
    char *text = reserve(65536);
    clGetProgramBuildInfo(of, device, name, 65535, text, NULL);
    return text;
}

static const cl_uchar *binary_of(cl_program program, size_t *size) {
    *size = program_info(program, CL_PROGRAM_BINARY_SIZES);
    expect(*size > 0);
    cl_uchar *binary = poisoned(*size + 16);
    clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
    expect_poison(binary + *size, 16);
    return binary;
}

/* The binary is overwritten afterwards, as an application may. */
static cl_program reloaded(cl_program program) {
    size_t size;
    const cl_uchar *binary = binary_of(program, &size);
    cl_int own_status = 77;
    cl_program copy = clCreateProgramWithBinary(context, 1, &device, &size, &binary, &own_status, &status);
    expect(own_status == CL_SUCCESS);
    memset((void *)binary, POISON, size);
    return copy;
}

static void witness_program(cl_program program, void *data) {
    witness_object(program, data);
}

static void witness_build(cl_program program, void *data) {
    ((int *)data)[4] = build_info(program, CL_PROGRAM_BUILD_STATUS);
    witness_object(program, data);
}

static const char *shared_text(void) {
    return "kernel void nothing(void) {}\n"
           "kernel void idle(global int *out, int value) {}\n"
           "__attribute__((reqd_work_group_size(2, 1, 1))) kernel void fixed(void) {}\n"
           "kernel void put(global int *out, int value) { out[get_global_id(0)] = value; }\n"
           "kernel void is_null(global int *out, global int *p, constant int *c) { *out = (p == 0) + (c == 0 ? 2 : 4 * *c); }\n"
           "kernel void blend(global const uchar *from, global uchar *to, uint from_at, uint to_at, uchar key) {\n"
           "    to[to_at + get_global_id(0)] = from[from_at + get_global_id(0)] ^ key;\n"
           "}\n"
           "kernel void range(global uint *out) {\n"
           "    size_t at = 0;\n"
           "    for (int d = get_work_dim() - 1; d >= 0; d--)\n"
           "        at = at * get_global_size(d) + get_group_id(d) * get_local_size(d) + get_local_id(d);\n"
           "    for (int d = 0; d < 3; d++)\n"
           "        out[3 * at + d] = get_global_id(d) + (get_local_size(d) << 20);\n"
           "}\n"
           "typedef struct { uchar bytes[140]; } wide;\n"
           "kernel void values(global uchar *out, uchar a, ushort b, uint4 c, wide d, uint e, uint16 f) {\n"
           "    out[0] = a; out[1] = b >> 8; out[2] = c.x; out[3] = c.w >> 24; out[4] = d.bytes[0];\n"
           "    out[5] = d.bytes[139]; out[6] = e >> 24; out[7] = f.s0; out[8] = f.sf >> 24;\n"
           "}\n"
           "kernel void shelves(global int *out, local int *a, local int *b, int count) {\n"
           "    volatile local int own[64];\n"
           "    for (int i = 0; i < count; i++) a[i] = 1, b[i] = 100, own[i % 64] = 10000;\n"
           "    barrier(CLK_LOCAL_MEM_FENCE);\n"
           "    *out = 0;\n"
           "    for (int i = 0; i < count; i++) *out += a[i] + b[i] + own[i % 64];\n"
           "}\n"
           "kernel void follow(global int *out, global ulong *address) { *out = *(global int *)(size_t)*address; }\n"
           "#ifdef __IMAGE_SUPPORT__\n"
           "#define AT (int)get_global_id(0), (int)get_global_id(1)\n"
           "#define INDEX (get_global_id(0) + get_global_size(0) * (get_global_id(1) + get_global_size(1) * get_global_id(2)))\n"
           "constant sampler_t plain = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;\n"
           "kernel void from_plane(read_only image2d_t in, global uchar *out) {\n"
           "    vstore4(convert_uchar4(read_imageui(in, plain, (int2)(AT))), INDEX, out);\n"
           "}\n"
           "kernel void from_volume(read_only image3d_t in, global uchar *out) {\n"
           "    vstore4(convert_uchar4(read_imageui(in, plain, (int4)(AT, (int)get_global_id(2), 0))), INDEX, out);\n"
           "}\n"
           "kernel void to_plane(write_only image2d_t out, global const uchar *in) {\n"
           "    write_imageui(out, (int2)(AT), convert_uint4(vload4(INDEX, in)));\n"
           "}\n"
           "#endif\n";
}

static cl_program kept_program;

static cl_program shared_program(void) {
    if (!kept_program)
        kept_program = keep(built(from_text(shared_text()), ""));
    return program_info(kept_program, CL_PROGRAM_CONTEXT) == (size_t)context ? kept_program : built(from_text(shared_text()), "");
}

static cl_kernel kernel_in(cl_program program, const char *name) {
    return clCreateKernel(program, name, &status);
}

static cl_kernel new_kernel(const char *name) {
    return kernel_in(shared_program(), name);
}

static cl_kernel image_kernel(const char *name) {
    require(has_images(), "image support");
    return new_kernel(name);
}

static cl_program kept_sampling;

/* Apart from the rest: rusticl 22.3 crashes on a program that also has a constant sampler. */
static cl_program sampling_program(void) {
    require(has_images(), "image support");
    const char *text = "kernel void sample(global int *out, read_only image2d_t in, sampler_t how, float x) {\n"
                       "    *out = read_imageui(in, how, (float2)(x, 0.01f)).x;\n"
                       "}\n"
                       "kernel void filter(global int *out, read_only image2d_t in, sampler_t how, float x) {\n"
                       "    *out = 255 * read_imagef(in, how, (float2)(x, 0.5f)).x + 0.5f;\n"
                       "}\n";
    if (!kept_sampling)
        kept_sampling = keep(built(from_text(text), ""));
    return kept_sampling;
}

static cl_program kept_foreign;

static cl_kernel foreign_kernel(void) {
    require_cpu();
    const char *text = "kernel void nothing(void) {}";
    if (!kept_foreign)
        kept_foreign = keep(built(clCreateProgramWithSource(other_context(), 1, &text, NULL, &status), ""));
    return kernel_in(kept_foreign, "nothing");
}

static cl_program kept_described;

/* Its arguments can be asked about. */
static cl_kernel described_kernel(const char *name) {
    require(version >= 12, "OpenCL 1.2");
    const char *text = "typedef struct pair { int a, b; } pair_t;\n"
                       "kernel void mixed(global const float *restrict a, local volatile unsigned int *long_name, constant short4 *c,\n"
                       "                  const unsigned char d, struct pair e, global pair_t *f) {}\n"
                       "#ifdef __IMAGE_SUPPORT__\n"
                       "kernel void pictures(image2d_t a, write_only image2d_t b, sampler_t c) {}\n"
                       "#endif\n";
    if (!kept_described)
        kept_described = keep(built(from_text(text), "-cl-kernel-arg-info"));
    return kernel_in(kept_described, name);
}

static cl_ulong kernel_info(cl_kernel of, cl_uint name) {
    cl_ulong value = 0;
    clGetKernelInfo(of, name, sizeof value, &value, NULL);
    return value;
}

static cl_ulong group_info(cl_kernel of, cl_uint name) {
    cl_ulong value = 0;
    clGetKernelWorkGroupInfo(of, device, name, sizeof value, &value, NULL);
    return value;
}

/* The value is overwritten afterwards, as an application may. */
static void set_argument(cl_kernel kernel, cl_uint index, size_t size, cl_ulong value) {
    clSetKernelArg(kernel, index, size, &value);
    value = ~value;
}

static void set_object(cl_kernel kernel, cl_uint index, void *object) {
    set_argument(kernel, index, sizeof object, (size_t)object);
}

static cl_kernel with_arguments(cl_kernel kernel, cl_mem out, int value) {
    set_object(kernel, 0, out);
    set_argument(kernel, 1, 4, value);
    return kernel;
}

/* Groups of one work-item, so that a driver which compiles for each size does so once. */
static void run_kernel(cl_kernel kernel, size_t *range) {
    clEnqueueNDRangeKernel(queue, kernel, 3, NULL, range, xyz(1, 1, 1), 0, NULL, NULL);
}

static int first_int(cl_mem buffer) {
    return *(int *)bytes_of(buffer);
}

/* Runs a kernel once, with a new buffer as its first argument, and gives what it stores there. */
static int result_of(cl_kernel kernel) {
    cl_mem out = seeded_buffer(CL_MEM_COPY_HOST_PTR, 16, 1);
    set_object(kernel, 0, out);
    run_kernel(kernel, xyz(1, 1, 1));
    return first_int(out);
}

static int run_first(cl_program program) {
    cl_kernel kernel = kernel_in(program, "first");
    int result = result_of(kernel);
    clReleaseKernel(kernel);
    return result;
}

/* Launches a kernel that is `range`, and checks each work-item's ids. `local` may be NULL. */
static void expect_range_of(cl_kernel kernel, cl_uint dimensions, size_t *offset, size_t *global, size_t *local) {
    size_t *all = xyz(global[0], dimensions > 1 ? global[1] : 1, dimensions > 2 ? global[2] : 1), count = all[0] * all[1] * all[2];
    cl_mem out = seeded_buffer(CL_MEM_COPY_HOST_PTR, 12 * count + 64, 1);
    set_object(kernel, 0, out);
    clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, 0, NULL, NULL);
    cl_uint *actual = (cl_uint *)bytes_of(out), *wanted = (cl_uint *)patterned(12 * count + 64, 1);
    for (size_t i = 0; i < count; i++) {
        size_t *id = xyz(i % all[0], i / all[0] % all[1], i / all[0] / all[1]);
        for (cl_uint d = 0; d < 3; d++) {
            size_t size = d >= dimensions ? 1 : local ? local[d] : actual[d] >> 20;
            wanted[3 * i + d] = id[d] + (offset && d < dimensions ? offset[d] : 0) + (size << 20);
        }
    }
    expect_bytes(actual, wanted, 12 * count + 64);
}

static void expect_range(cl_uint dimensions, size_t *offset, size_t *global, size_t *local) {
    expect_range_of(new_kernel("range"), dimensions, offset, global, local);
}

/* Its arguments are a number, and two buffers: it adds the number to the first, and stores that in the second. */
static void native_add(void *arguments) {
    size_t *words = arguments;
    *(int *)words[2] = *(int *)words[1] + words[0];
}

static void native_nothing(void *arguments) {
    memset(arguments, 0, 0);
}

/* Its arguments are a witness, a delay, and how many buffers follow. It adds its place to each, or counts it as NULL. */
static void native_slow(void *arguments) {
    size_t *words = arguments;
    int *witness = (int *)words[0];
    usleep(words[1]);
    for (size_t i = 0; i < words[2]; i++)
        if (words[3 + i])
            *(int *)words[3 + i] += i + 1;
        else
            witness[4]++;
    count_up(witness);
}

/* It may have no arguments, so the unnamed witness says how many bytes to copy behind itself. */
static void native_echo(void *arguments) {
    if (arguments)
        memcpy(unnamed_witness + 2, arguments, unnamed_witness[1]);
    count_up(unnamed_witness);
}

static cl_program kept_probes;

/* Kernels that tell what they were given. */
static cl_kernel probe(const char *name) {
    require(version >= 12, "OpenCL 1.2");
    const char *text = "kernel void geometry(global ulong *out) {\n"
                       "    for (int d = 0; d < 3; d++)\n"
                       "        if (get_global_id(d) - get_global_offset(d) != get_global_size(d) - 1) return;\n"
                       "    out[0] += 1; out[1] = get_work_dim();\n"
                       "    for (int d = 0; d < 3; d++)\n"
                       "        out[2 + d] = get_global_size(d), out[5 + d] = get_global_offset(d), out[8 + d] = get_num_groups(d), out[11 + d] = get_local_size(d);\n"
                       "}\n"
                       "#define EACH(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7) f(n##8) f(n##9)\n"
                       "#define TAKE(n) , int a##n, global int *p##n\n"
                       "#define KEEP(n) out[n] = a##n + *p##n;\n"
                       "kernel void many(global int *out EACH(TAKE, 1) EACH(TAKE, 2)) { EACH(KEEP, 1) EACH(KEEP, 2) }\n"
                       "typedef struct { uchar bytes[3]; } three;\n"
                       "typedef struct { uint words[150]; } vast;\n"
                       "kernel void bits(global uint *out, ulong a, float b, char c, short d, uint3 e, uint2 f, three g, vast h) {\n"
                       "    out[0] = a; out[1] = a >> 32; out[2] = as_uint(b); out[3] = c; out[4] = d; out[5] = e.z; out[6] = f.y; out[7] = g.bytes[2]; out[8] = h.words[149];\n"
                       "}\n"
                       "kernel void ends(global int *out, constant int *table, local int *own, int last, int own_last) {\n"
                       "    volatile local int *shelf = own;\n"
                       "    shelf[0] = table[0]; shelf[own_last] = table[last]; *out = shelf[0] + shelf[own_last];\n"
                       "}\n"
                       "#define EMPTY(n) kernel void a_name_that_goes_on_for_longer_than_sixty_four_bytes_before_its_number_##n(void) {}\n"
                       "EACH(EMPTY, 1) EACH(EMPTY, 2)\n"
                       "__attribute__((work_group_size_hint(4,2,1))) __attribute__((reqd_work_group_size(4,2,1))) kernel void marked(void) {}\n";
    require(least(1, 0), "the full profile");
    if (!kept_probes)
        kept_probes = keep(built(from_text(text), ""));
    return kernel_in(kept_probes, name);
}

/* The last work-item of `geometry` has run once, and was told of this range. `local` may be NULL. */
static void expect_geometry(cl_mem out, cl_uint dimensions, size_t *offset, size_t *global, size_t *local) {
    cl_ulong *told = (cl_ulong *)bytes_of(out);
    expect(told[0] == 1);
    expect(told[1] == dimensions);
    for (cl_uint d = 0; d < 3; d++) {
        expect(told[2 + d] == (d < dimensions ? global[d] : 1));
        expect(told[5 + d] == (d < dimensions && offset ? offset[d] : 0));
        expect(told[8 + d] * told[11 + d] == told[2 + d]);
        expect(!local || d >= dimensions || told[11 + d] == local[d]);
    }
}

static void try_geometry(cl_kernel kernel, cl_uint dimensions, size_t *offset, size_t *global, size_t *local) {
    cl_mem out = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 112, reserve(112), &status);
    set_object(kernel, 0, out);
    clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, 0, NULL, NULL);
    expect_geometry(out, dimensions, offset, global, local);
}

static cl_program kept_svm;

/* `walk` sums a list's values and turns its links round. */
static cl_kernel svm_kernel(const char *name) {
    const char *text = "typedef struct node { global struct node *next; ulong value; } node;\n"
                       "kernel void walk(global int *out, global node *at) {\n"
                       "    global node *before = 0;\n"
                       "    *out = 0;\n"
                       "    for (int steps = 0; at && steps < 9; steps++) {\n"
                       "        global node *next = at->next;\n"
                       "        *out += at->value; at->next = before; before = at; at = next;\n"
                       "    }\n"
                       "}\n"
                       "#if __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_atomic_scope_all_devices)\n"
                       "kernel void count(global atomic_int *counter) {\n"
                       "    for (int i = 0; i < 200000; i++) atomic_fetch_add_explicit(counter, 1, memory_order_relaxed, memory_scope_all_svm_devices);\n"
                       "}\n"
                       "#endif\n";
    require(svm_capabilities(), "SVM");
    require(version < 30 || strcmp(name, "count") != 0 || has_feature("__opencl_c_atomic_scope_all_devices"), "atomics at the scope of all devices");
    if (!kept_svm)
        kept_svm = keep(built(from_text(text), version >= 30 ? "-cl-std=CL3.0" : "-cl-std=CL2.0"));
    return kernel_in(kept_svm, name);
}

/* For each of some names, whether the compiler defines it as a macro. */
static cl_uchar *defined_macros(const char **names, size_t count, const char *options) {
    const char **pieces = reserve((3 * count + 2) * sizeof(char *));
    pieces[0] = "kernel void k(global uchar *out) {\n";
    for (size_t i = 0; i < count; i++) {
        pieces[3 * i + 1] = "#ifdef ";
        pieces[3 * i + 2] = names[i];
        pieces[3 * i + 3] = "\n*out++ = 1;\n#else\n*out++ = 0;\n#endif\n";
    }
    pieces[3 * count + 1] = "}\n";
    require(device_info(CL_DEVICE_COMPILER_AVAILABLE), "a compiler");
    cl_kernel kernel = kernel_in(built(clCreateProgramWithSource(context, 3 * count + 2, pieces, NULL, &status), options), "k");
    cl_mem out = seeded_buffer(CL_MEM_COPY_HOST_PTR, count + 1, 1);
    set_object(kernel, 0, out);
    run_kernel(kernel, xyz(1, 1, 1));
    return bytes_of(out);
}
