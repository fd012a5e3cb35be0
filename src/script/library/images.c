static cl_ulong image_info(cl_mem of, cl_uint name) {
    cl_ulong value = 0;
    clGetImageInfo(of, name, sizeof value, &value, NULL);
    return value;
}

static cl_image_format *format_of(cl_uint order, cl_uint channel) {
    return memcpy(reserve(8), &(cl_image_format){order, channel}, 8);
}

static cl_image_format *usual_format(void) {
    return format_of(CL_RGBA, CL_UNSIGNED_INT8);
}

/* 0 for a format that is not in the core. */
static size_t pixel_size(cl_image_format *format) {
    cl_uint order = format->image_channel_order, type = format->image_channel_data_type;
    size_t channels = 0, size = 0;
    if (order == CL_R || order == CL_A || order == CL_INTENSITY || order == CL_LUMINANCE || order == CL_DEPTH)
        channels = 1;
    if (order == CL_RG || order == CL_RA)
        channels = 2;
    if (order == CL_RGBA || order == CL_BGRA || order == CL_ARGB || order == CL_ABGR || order == CL_sRGBA)
        channels = 4;
    if (type == CL_SNORM_INT8 || type == CL_UNORM_INT8 || type == CL_SIGNED_INT8 || type == CL_UNSIGNED_INT8)
        size = 1;
    if (type == CL_SNORM_INT16 || type == CL_UNORM_INT16 || type == CL_SIGNED_INT16 || type == CL_UNSIGNED_INT16 ||
        type == CL_HALF_FLOAT)
        size = 2;
    if (type == CL_SIGNED_INT32 || type == CL_UNSIGNED_INT32 || type == CL_FLOAT)
        size = 4;
    return channels * size;
}

/* A colour whose channels are at most `most`. */
static void *masked(void *colour, cl_uint most) {
    for (int i = 0; i < 4; i++)
        ((cl_uint *)colour)[i] &= most;
    return colour;
}

static cl_uint count_formats(cl_bitfield flags, cl_uint type) {
    cl_uint count = 0xffffffff;
    clGetSupportedImageFormats(context, flags, type, 0, NULL, &count);
    expect(count != 0xffffffff);
    return count;
}

/* The list ends with zeroes. */
static cl_image_format *list_formats(cl_bitfield flags, cl_uint type) {
    cl_uint count = count_formats(flags, type);
    cl_image_format *formats = reserve((count + 1) * sizeof(cl_image_format));
    if (count > 0)
        clGetSupportedImageFormats(context, flags, type, count, formats, NULL);
    return formats;
}

static int lists_format(cl_image_format *formats, cl_uint order, cl_uint channel) {
    int count = 0;
    for (cl_image_format *it = formats; it->image_channel_order; it++)
        count += it->image_channel_order == order && it->image_channel_data_type == channel;
    return count > 0;
}

static cl_image_format *unsupported_format(void) {
    cl_uint pairs[] = {CL_RGB, CL_UNORM_SHORT_555, CL_RGB, CL_UNORM_INT_101010, CL_RA, CL_SNORM_INT16, CL_INTENSITY, CL_SNORM_INT8};
    cl_image_format *formats = list_formats(CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D);
    for (int i = 0; i < 8; i += 2)
        if (!lists_format(formats, pairs[i], pairs[i + 1]))
            return format_of(pairs[i], pairs[i + 1]);
    require(0, "a format that the device lacks");
    return NULL;
}

/* `extent` is the image's whole region: an array's layers follow its last dimension. */
static cl_image_desc *description(cl_uint type, size_t *extent) {
    cl_image_desc *it = reserve(sizeof(cl_image_desc));
    require(has_images(), "image support");
    it->image_type = type;
    it->image_width = extent[0];
    if (type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY || type == CL_MEM_OBJECT_IMAGE3D)
        it->image_height = extent[1];
    if (type == CL_MEM_OBJECT_IMAGE3D)
        it->image_depth = extent[2];
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        it->image_array_size = extent[type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2];
    return it;
}

static size_t *usual_extent(cl_uint type) {
    int is_volume = type == CL_MEM_OBJECT_IMAGE3D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    return xyz(7, type == CL_MEM_OBJECT_IMAGE1D || type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? 1 : 5, is_volume ? 3 : 1);
}

static cl_mem create_image(cl_bitfield flags, cl_image_format *format, cl_image_desc *it, void *host) {
    if (version < 12 && it->image_type == CL_MEM_OBJECT_IMAGE2D)
        return clCreateImage2D(context, flags, format, it->image_width, it->image_height, it->image_row_pitch, host, &status);
    if (version < 12 && it->image_type == CL_MEM_OBJECT_IMAGE3D)
        return clCreateImage3D(context, flags, format, it->image_width, it->image_height, it->image_depth,
                               it->image_row_pitch, it->image_slice_pitch, host, &status);
    return clCreateImage(context, flags, format, it, host, &status);
}

/* Its pixels, tightly packed, are the pattern of `seed`. Host memory gets `padding` pixels a row, and rows a slice. */
static cl_mem seeded_image(cl_bitfield flags, cl_image_format *format, cl_uint type, size_t *extent, size_t padding, cl_uint seed) {
    cl_image_desc *it = description(type, extent);
    size_t *box = xyz(extent[0] * pixel_size(format), extent[1], extent[2]), size = box[0] * box[1] * box[2];
    require_flags(flags);
    if (type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
        it->buffer = seeded_buffer(flags, size, seed);
        return create_image(0, format, it, NULL);
    }
    /* Writing to a 3D image is optional. */
    if (type == CL_MEM_OBJECT_IMAGE3D && !(flags & (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY)))
        flags |= CL_MEM_READ_ONLY;
    if (!(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR))) {
        cl_mem image = create_image(flags, format, it, NULL);
        clEnqueueWriteImage(queue, image, CL_TRUE, origin_zero, extent, 0, 0, patterned(size, seed), 0, NULL, NULL);
        clFinish(queue);
        return image;
    }
    size_t row = box[0] + padding * pixel_size(format), slice = row * (extent[1] + padding);
    if (padding > 0) {
        it->image_row_pitch = row;
        if (it->image_depth || it->image_array_size)
            it->image_slice_pitch = it->image_height ? slice : row;
    }
    void *host = unpack_pattern(poisoned(slice * extent[2]), pitches(row, slice), box, seed);
    cl_mem image = create_image(flags, format, it, host);
    if (flags & CL_MEM_COPY_HOST_PTR)
        memset(host, POISON, slice * extent[2]);
    return image;
}

static size_t *extent_of(cl_mem image) {
    size_t height = image_info(image, CL_IMAGE_HEIGHT), depth = image_info(image, CL_IMAGE_DEPTH);
    size_t layers = version >= 12 ? image_info(image, CL_IMAGE_ARRAY_SIZE) : 0;
    if (memory_info(image, CL_MEM_TYPE) == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        return xyz(image_info(image, CL_IMAGE_WIDTH), layers, 1);
    return xyz(image_info(image, CL_IMAGE_WIDTH), height ? height : 1, layers ? layers : depth ? depth : 1);
}

static size_t packed_size(cl_mem image) {
    size_t *extent = extent_of(image);
    return extent[0] * extent[1] * extent[2] * image_info(image, CL_IMAGE_ELEMENT_SIZE);
}

static cl_uchar *pixels_of(cl_mem image) {
    if (memory_info(image, CL_MEM_FLAGS) & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)) {
        cl_mem stage = clCreateBuffer(context, 0, packed_size(image), NULL, &status);
        clEnqueueCopyImageToBuffer(queue, image, stage, origin_zero, extent_of(image), 0, 0, NULL, NULL);
        return bytes_of(stage);
    }
    cl_uchar *pixels = poisoned(packed_size(image));
    clEnqueueReadImage(queue, image, CL_TRUE, origin_zero, extent_of(image), 0, 0, pixels, 0, NULL, NULL);
    return pixels;
}

/* 7 by 5 by 3 pixels of 4 bytes, as far as it has the dimensions. */
static cl_mem new_image(cl_bitfield flags, cl_uint type) {
    cl_uint seed = 100 + watched_count;
    cl_mem image = seeded_image(flags | CL_MEM_COPY_HOST_PTR, usual_format(), type, usual_extent(type), 0, seed);
    return watch(image, patterned(7 * 5 * 3 * 4, seed));
}

static cl_mem new_plane(cl_bitfield flags) {
    return new_image(flags, CL_MEM_OBJECT_IMAGE2D);
}

static cl_mem foreign_image(void) {
    require_cpu();
    require(has_images(), "image support");
    return clCreateImage2D(other_context(), 0, usual_format(), 7, 5, 0, NULL, &status);
}

static cl_mem image_over(cl_mem buffer, size_t width) {
    cl_image_desc *it = description(CL_MEM_OBJECT_IMAGE1D_BUFFER, xyz(width, 1, 1));
    it->buffer = buffer;
    return clCreateImage(context, 0, usual_format(), it, NULL, &status);
}

static void expect_unchanged(void) {
    clFinish(queue);
    if (watched_host)
        expect_poison(watched_host, 8192);
    for (int i = 0; i < watched_count && i < 16; i++) {
        expect_mappings(watched[i], 0);
        if (memory_info(watched[i], CL_MEM_TYPE) == CL_MEM_OBJECT_BUFFER)
            expect_bytes(bytes_of(watched[i]), watched_bytes[i], memory_info(watched[i], CL_MEM_SIZE));
        else
            expect_bytes(pixels_of(watched[i]), watched_bytes[i], packed_size(watched[i]));
    }
}

static cl_ulong count_references(void) {
    cl_ulong count = 0;
    for (int i = 0; i < watched_count && i < 16; i++)
        count += memory_info(watched[i], CL_MEM_REFERENCE_COUNT);
    return count;
}

/* Commands may let go of their objects a moment after they complete. */
static void expect_no_leak(cl_ulong references) {
    for (int tries = 0; tries < 1000 && count_references() > references; tries++)
        usleep(1000);
    expect(count_references() <= references);
}

static void expect_deletion(cl_mem memory) {
    int *witness = new_witness();
    clSetMemObjectDestructorCallback(memory, witness_memory, witness);
    clReleaseMemObject(memory);
    expect_one_call(witness, memory);
}

static cl_sampler new_sampler(cl_bool is_normalised, cl_uint addressing, cl_uint filter) {
    require(has_images(), "image support");
    return clCreateSampler(context, is_normalised, addressing, filter, &status);
}

static cl_ulong sampler_info(cl_sampler of, cl_uint name) {
    cl_ulong value = 0;
    clGetSamplerInfo(of, name, sizeof value, &value, NULL);
    return value;
}
