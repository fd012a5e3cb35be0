/* Its bytes go to the device when a kernel first needs them. */
typedef struct {
    const char *name;
    size_t number, size, guard_size;
    unsigned char *bytes;
    cl_mem buffer;
    cl_mem image; // with picture
    size_t region[3]; // with picture
} object;

static object new_object(const char *name, data start) {
    static size_t count;
    unsigned char *bytes = memcpy(allocate(start.size + GUARD_BYTES), start.bytes, start.size);
    return (object){.name = name, .number = count++, .size = start.size, .bytes = bytes};
}

static int is_filled_with(const unsigned char *bytes, size_t size, unsigned char byte) {
    return bytes[0] == byte && !memcmp(bytes, bytes + 1, size - 1);
}

/* Reads into poisoned memory. Contents that look like the poison are read again, into its inverse. */
static void read_back(object *o, cl_mem memory, size_t size) {
    for (int round = 0; round < 2; round++) {
        unsigned char fill = round ? 0xff - POISON : POISON;
        memset(o->bytes, fill, size);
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
    fesetenv(FE_DFL_ENV); /* A CPU driver may have changed the rounding. */ // with HALF FLOAT DOUBLE at_most rectangle
    return o->bytes;
}

static void release(object *o) {
    if (o->image) // with picture
        CL(clReleaseMemObject(o->image)); // with picture
    o->image = NULL; // with picture
    if (o->buffer)
        CL(clReleaseMemObject(o->buffer));
    o->buffer = NULL;
}

/* A guard of such bytes follows each buffer, and takes a write past its end. */
static unsigned char guard_byte(const object *o, size_t at) {
    return 0x20 + (at * 7 + o->number * 53 + 0x85) % 191;
}

static void expect_guard_intact(object *o) {
    const unsigned char *guard = fetch(o) + o->size;
    for (size_t at = 0; o->buffer && at < o->guard_size; at++)
        if (guard[at] != guard_byte(o, at))
            finish(FAILED, "the kernel wrote past the end of %s", o->name);
}

static cl_mem as_buffer(object *o) {
    if (o->image) // with as_declared
        fetch(o), release(o); // with as_declared
    if (o->buffer)
        return o->buffer;
    uint64_t room = 0;
    CL(clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof room, &room, NULL));
    for (o->guard_size = 0; o->guard_size < GUARD_BYTES && o->size + o->guard_size < room; o->guard_size++)
        o->bytes[o->size + o->guard_size] = guard_byte(o, o->guard_size);
    cl_int status;
    cl_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    o->buffer = clCreateBuffer(context, flags, o->size + o->guard_size, o->bytes, &status);
    check_status(status, "clCreateBuffer");
    return o->buffer;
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
    cl_int status;
    cl_mem_flags flags = p.access == CL_MEM_KERNEL_READ_AND_WRITE ? CL_MEM_READ_WRITE : p.access;
    o->image = d.buffer ? clCreateImage(context, flags, &p.format, &d, NULL, &status)
                        : clCreateImage(context, flags | CL_MEM_COPY_HOST_PTR, &p.format, &d, o->bytes, &status);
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
