/* Where an object's rows lie in a larger block: a parent buffer, or host memory. A pitch of 0 is tight. */
typedef struct { size_t size, start, row_size, rows, slices, row_step, slice_step, row_pitch, slice_pitch; } placement;

/* Its bytes go to the device when a kernel first needs them. */
typedef struct {
    const char *name;
    size_t number, size, guard_size;
    unsigned char *bytes;
    cl_mem buffer;
    cl_mem image; // with picture
    size_t region[3]; // with picture
    placement place; // with placement as_sub_buffer
    cl_mem sub_buffer; /* `buffer` is then its parent. */ // with as_sub_buffer
    cl_mem pipe; // with as_pipe
    void *svm; // with as_svm
    int needs_map; // with as_svm
} object;

static object new_object(const char *name, data start) {
    static size_t count;
    unsigned char *bytes = memcpy(allocate(start.size + GUARD_BYTES), start.bytes, start.size);
    return (object){.name = name, .number = count++, .size = start.size, .bytes = bytes};
}

/* A guard of such bytes follows each buffer, and takes a write past its end. */
static unsigned char guard_byte(const object *o, size_t at) {
    return 0x20 + (at * 7 + o->number * 53 + 0x85) % 191;
}

static unsigned char *row_in(unsigned char *block, placement p, size_t row) {
    return block + p.start + row / p.rows * p.slice_step + row % p.rows * p.row_step;
}

/* The object's block: its bytes in their places, and guard bytes around them. */
static unsigned char *spread(const object *o) {
    unsigned char *block = allocate(o->place.size);
    for (size_t at = 0; at < o->place.size; at++)
        block[at] = guard_byte(o, at);
    for (size_t row = 0; row < o->place.rows * o->place.slices; row++)
        memcpy(row_in(block, o->place, row), o->bytes + row * o->place.row_size, o->place.row_size);
    return block;
}

/* Reads the object's whole block, in which nothing else may have changed. */
static void read_block(object *o) {
    placement p = o->place;
    unsigned char *block = spread(o);
    if (o->buffer)
        CL(clEnqueueReadBuffer(queue, o->buffer, CL_TRUE, 0, p.size, block, 0, NULL, NULL));
    else // with picture
        CL(clEnqueueReadImage(queue, o->image, CL_TRUE, (size_t[3]){0}, o->region, p.row_pitch, p.slice_pitch, // with picture
                              block, 0, NULL, NULL)); // with picture
    for (size_t row = 0; row < p.rows * p.slices; row++)
        memcpy(o->bytes + row * p.row_size, row_in(block, p, row), p.row_size);
    unsigned char *intact = spread(o);
    if (memcmp(block, intact, p.size))
        finish(FAILED, o->buffer ? "the parent buffer changed outside %s" : "reading %s changed the padding", o->name);
    free(block), free(intact);
}

/* Waits for the event's command, and releases the event. */
static void complete_command(cl_event event, const char *name) {
    cl_int status;
    CL(clFinish(queue));
    CL(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    check_status(status < 0 ? status : CL_SUCCESS, name);
    CL(clReleaseEvent(event));
}

/* Copies the object and its guard to shared virtual memory (CL_MAP_WRITE), or back from it. */
static void copy_svm(object *o, cl_map_flags way) {
    size_t size = o->size + o->guard_size;
    CL(clFinish(queue));
    if (o->needs_map)
        CL(clEnqueueSVMMap(queue, CL_TRUE, way, o->svm, size, 0, NULL, NULL));
    memcpy(way == CL_MAP_WRITE ? o->svm : o->bytes, way == CL_MAP_WRITE ? o->bytes : o->svm, size);
    if (o->needs_map) {
        cl_event event;
        CL(clEnqueueSVMUnmap(queue, o->svm, 0, NULL, &event));
        complete_command(event, "the event of clEnqueueSVMUnmap");
    }
}

static int is_filled_with(const unsigned char *bytes, size_t size, unsigned char byte) {
    return bytes[0] == byte && !memcmp(bytes, bytes + 1, size - 1);
}

/* Reads into poisoned memory. Contents that look like the poison are read again, into its inverse. */
static void read_back(object *o, cl_mem memory, size_t size) {
    for (int round = 0; round < 2; round++) {
        unsigned char fill = round ? 0xff - POISON : POISON;
        memset(o->bytes, fill, size);
        if (o->place.size) // with placement as_sub_buffer
            read_block(o); // with placement as_sub_buffer
        else // with placement as_sub_buffer
        if (memory == o->buffer)
            CL(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, size, o->bytes, 0, NULL, NULL));
        else // with picture
            CL(clEnqueueReadImage(queue, memory, CL_TRUE, (size_t[3]){0}, o->region, 0, 0, o->bytes, 0, NULL, NULL)); // with picture
        if (!is_filled_with(o->bytes, size, fill))
            return;
    }
    finish(FAILED, "reading %s delivered nothing", o->name);
}

#include <fenv.h> // with HALF FLOAT DOUBLE at_most rectangle
/* The object's present bytes. */
static unsigned char *fetch(object *o) {
    if (o->buffer)
        read_back(o, o->buffer, o->size + o->guard_size);
    if (o->image) // with picture
        read_back(o, o->image, o->size); // with picture
    if (o->svm) // with as_svm
        copy_svm(o, CL_MAP_READ); // with as_svm
    fesetenv(FE_DFL_ENV); /* A CPU driver may have changed the rounding. */ // with HALF FLOAT DOUBLE at_most rectangle
    return o->bytes;
}

static void release(object *o) {
    if (o->image) // with picture
        CL(clReleaseMemObject(o->image)); // with picture
    o->image = NULL; // with picture
    if (o->svm) // with as_svm
        CL(clFinish(queue)), clSVMFree(context, o->svm); // with as_svm
    if (o->sub_buffer) // with as_sub_buffer
        CL(clReleaseMemObject(o->sub_buffer)); // with as_sub_buffer
    if (o->buffer)
        CL(clReleaseMemObject(o->buffer));
    o->buffer = NULL, o->guard_size = 0;
}

static void expect_guard_intact(object *o) {
    const unsigned char *guard = fetch(o) + o->size;
    for (size_t at = 0; at < o->guard_size; at++)
        if (guard[at] != guard_byte(o, at))
            finish(FAILED, "the kernel wrote past the end of %s", o->name);
}

static void add_guard(object *o) {
    uint64_t room = 0;
    CL(clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof room, &room, NULL));
    for (o->guard_size = 0; o->guard_size < GUARD_BYTES && o->size + o->guard_size < room; o->guard_size++)
        o->bytes[o->size + o->guard_size] = guard_byte(o, o->guard_size);
}

static cl_mem as_buffer(object *o) {
    if (o->image) // with as_declared
        fetch(o), release(o); // with as_declared
    if (o->buffer)
        return o->buffer;
    add_guard(o);
    cl_int status;
    cl_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    o->buffer = clCreateBuffer(context, flags, o->size + o->guard_size, o->bytes, &status);
    check_status(status, "clCreateBuffer");
    return o->buffer;
}

/* `units` counts the origin in the device's alignment. */
static cl_mem as_sub_buffer(object *o, size_t units) {
    if (o->sub_buffer)
        return o->sub_buffer;
    size_t unit = device_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
    require(unit && !strstr(device_text(CL_DEVICE_VERSION), "OpenCL 1.0"), "sub-buffers");
    cl_buffer_region part = {units * unit, o->size};
    o->place = (placement){.size = part.origin + o->size + GUARD_BYTES, .start = part.origin,
                           .row_size = o->size, .rows = 1, .slices = 1};
    require(o->place.size <= device_number(CL_DEVICE_MAX_MEM_ALLOC_SIZE), "larger buffers");
    cl_int status;
    o->buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, o->place.size, spread(o), &status);
    check_status(status, "clCreateBuffer");
    o->sub_buffer = clCreateSubBuffer(o->buffer, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &part, &status);
    check_status(status, "clCreateSubBuffer");
    return o->sub_buffer;
}

static cl_mem as_pipe(object *o, cl_uint packets) {
    cl_int status = CL_SUCCESS;
    require_feature("__opencl_c_pipes");
    if (!o->pipe)
        o->pipe = clCreatePipe(context, CL_MEM_READ_WRITE, o->size / packets, packets, NULL, &status);
    check_status(status, "clCreatePipe");
    return o->pipe;
}

/* The default queue on the device. */
static cl_command_queue device_queue(void) {
    static cl_command_queue made;
    cl_int status = CL_SUCCESS;
    cl_queue_properties flags = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_PROFILING_ENABLE;
    cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, flags | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
    require_feature("__opencl_c_device_enqueue");
    if (!made)
        made = clCreateCommandQueueWithProperties(context, device, properties, &status);
    check_status(status, "clCreateCommandQueueWithProperties");
    return made;
}

/* `fine_grain` is that flag, or 0. */
static void *as_svm(object *o, cl_svm_mem_flags fine_grain) {
    if (o->svm)
        return o->svm;
    uint64_t capability = fine_grain ? CL_DEVICE_SVM_FINE_GRAIN_BUFFER : CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
    require(device_number(CL_DEVICE_SVM_CAPABILITIES) & capability,
            fine_grain ? "fine-grain shared virtual memory" : "coarse-grain shared virtual memory");
    add_guard(o);
    o->svm = clSVMAlloc(context, CL_MEM_READ_WRITE | fine_grain, o->size + o->guard_size, 0);
    if (!o->svm)
        finish(FAILED, "clSVMAlloc returned NULL");
    o->needs_map = !fine_grain;
    copy_svm(o, CL_MAP_WRITE);
    return o->svm;
}

/* `extent` is the region as OpenCL counts it: an array's layers follow its last dimension. */
typedef struct {
    cl_mem_object_type kind;
    cl_image_format format;
    cl_mem_flags access;
    size_t extent[3];
} picture;

static void require_image(picture p, cl_image_desc d) {
    cl_image_format formats[1024];
    cl_uint count = 0, is_listed = 0;
    require(device_number(CL_DEVICE_IMAGE_SUPPORT), "image support");
    CL(clGetSupportedImageFormats(context, p.access, p.kind, 1024, formats, &count));
    for (cl_uint i = 0; i < count && i < 1024; i++)
        is_listed |= !memcmp(&formats[i], &p.format, sizeof p.format);
    require(is_listed, "an image format that the device lacks");
    cl_device_info width = d.image_depth ? CL_DEVICE_IMAGE3D_MAX_WIDTH : CL_DEVICE_IMAGE2D_MAX_WIDTH;
    cl_device_info height = d.image_depth ? CL_DEVICE_IMAGE3D_MAX_HEIGHT : CL_DEVICE_IMAGE2D_MAX_HEIGHT;
    if (p.kind == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        width = CL_DEVICE_IMAGE_MAX_BUFFER_SIZE;
    require(d.image_width <= device_number(width) && d.image_height <= device_number(height) &&
                d.image_depth <= device_number(CL_DEVICE_IMAGE3D_MAX_DEPTH) &&
                d.image_array_size <= device_number(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE),
            "larger images");
}

static cl_mem as_image(object *o, picture p) {
    if (o->image)
        return o->image;
    fetch(o), release(o); // with as_declared
    cl_image_desc d = {.image_type = p.kind, .image_width = p.extent[0]};
    switch (p.kind) {
    case CL_MEM_OBJECT_IMAGE1D_BUFFER: d.buffer = as_buffer(o); break;
    case CL_MEM_OBJECT_IMAGE1D_ARRAY: d.image_array_size = p.extent[1]; break;
    case CL_MEM_OBJECT_IMAGE2D: d.image_height = p.extent[1]; break;
    case CL_MEM_OBJECT_IMAGE2D_ARRAY: d.image_height = p.extent[1], d.image_array_size = p.extent[2]; break;
    case CL_MEM_OBJECT_IMAGE3D: d.image_height = p.extent[1], d.image_depth = p.extent[2]; break;
    }
    require_image(p, d);
    unsigned char *pixels = o->bytes;
    if (o->place.size) // with placement
        pixels = spread(o), d.image_row_pitch = o->place.row_pitch, d.image_slice_pitch = o->place.slice_pitch; // with placement
    cl_int status;
    cl_mem_flags flags = p.access == CL_MEM_KERNEL_READ_AND_WRITE ? CL_MEM_READ_WRITE : p.access;
    o->image = d.buffer ? clCreateImage(context, flags, &p.format, &d, NULL, &status)
                        : clCreateImage(context, flags | CL_MEM_COPY_HOST_PTR, &p.format, &d, pixels, &status);
    check_status(status, "clCreateImage");
    memcpy(o->region, p.extent, sizeof o->region);
    return o->image;
}

static void copy_object(object *from, object *to) {
    release(to);
    memset(to->bytes, 0, to->size);
    memcpy(to->bytes, fetch(from), from->size < to->size ? from->size : to->size);
}

static data contents(object *o, const layout *type) {
    return (data){type, o->size / type->size * type->width, o->size, fetch(o)};
}
