/* What the object under trial must hold, and the host's memory for its transfers, which starts a page. */
static cl_uchar *model, *carried;

static cl_uchar *whole_pages(size_t size) {
    cl_uchar *start = reserve(size + 4096);
    return start + (4096 - (size_t)start % 4096);
}

static void make_room(size_t size) {
    require(version >= 12, "OpenCL 1.2");
    model = reserve(size);
    carried = whole_pages(size + 8);
}

/* The period is a prime, so that bytes which land elsewhere show. The seed 0 gives zeroes. */
static cl_uchar *quick_pattern(cl_uchar *to, size_t size, cl_uint seed) {
    size_t period = size < 251 ? size : 251;
    if (seed == 0)
        return memset(to, 0, size);
    fill_pattern(to, period, seed);
    for (size_t done = period; done < size; done *= 2)
        memcpy(to + done, to, done < size - done ? done : size - done);
    return to;
}

/* There are 80: by origin, then by what a kernel may do, and then by what the host may do. */
static cl_bitfield flag_set(int which) {
    cl_bitfield of_host[] = {0, CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_NO_ACCESS};
    return origin_flags(which % 5) | (1 << which / 5 % 4) / 2 | of_host[which / 20 % 4];
}

static cl_mem stage_of(void *bytes, size_t size) {
    return clCreateBuffer(context, bytes ? CL_MEM_COPY_HOST_PTR : 0, size, bytes, &status);
}

/* The host's memory for a new object with these flags. It starts a page if the seed is odd. */
static void *host_for(cl_bitfield flags, size_t size, cl_uint seed) {
    quick_pattern(model, size, seed);
    if (flags & CL_MEM_USE_HOST_PTR)
        return memcpy(whole_pages(size + 128) + (seed % 2 ? 0 : 128), model, size);
    return flags & CL_MEM_COPY_HOST_PTR ? memcpy(carried, model, size) : NULL;
}

/* The ways to a buffer's bytes. Those below 11 store, and the others fetch.
   0, 1, 2: a write that blocks, one that does not, and a box      11, 12, 13: reads likewise
   3, 4: a mapping of more than is written, and of all             14: a mapping for reading
   5, 6: one for reading too, and one that gives its bytes up      15: one for writing
   7, 8, 9, 10: a copy, a box copy, a fill and a kernel            16, 17, 18, 19: a copy, a box copy, a kernel and a migration */
static int may_use(int way, cl_bitfield flags) {
    cl_bitfield bars = way == 10 ? CL_MEM_READ_ONLY : way == 18 ? CL_MEM_WRITE_ONLY : 0;
    if (way <= 6 || way == 15)
        bars |= CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
    if (way == 5 || way >= 11 && way <= 15)
        bars |= CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
    return !(flags & bars);
}

/* `way` is 0 for a copy, 1 for a box and 3 for a kernel. */
static void copy_by(int way, cl_mem from, cl_mem to, size_t from_at, size_t to_at, size_t size) {
    if (way == 0) {
        clEnqueueCopyBuffer(queue, from, to, from_at, to_at, size, 0, NULL, NULL);
    } else if (way == 1) {
        clEnqueueCopyBufferRect(queue, from, to, xyz(from_at, 0, 0), xyz(to_at, 0, 0), xyz(size, 1, 1), from_at + size, 0, to_at + size, 0, 0, NULL, NULL);
    } else {
        cl_kernel kernel = new_kernel("blend");
        set_object(kernel, 0, from);
        set_object(kernel, 1, to);
        set_argument(kernel, 2, 4, from_at);
        set_argument(kernel, 3, 4, to_at);
        set_argument(kernel, 4, 1, 0);
        run_kernel(kernel, xyz(size, 1, 1));
        clReleaseKernel(kernel);
    }
}

static void store_by(int way, cl_mem buffer, size_t at, size_t size, cl_uchar *bytes) {
    if (way <= 2) {
        cl_uchar *host = memcpy(size > 4096 ? carried : reserve(size), bytes, size);
        if (way == 2)
            clEnqueueWriteBufferRect(queue, buffer, size % 2, xyz(at, 0, 0), origin_zero, xyz(size, 1, 1), at + size, 0, 0, 0, host, 0, NULL, NULL);
        else
            clEnqueueWriteBuffer(queue, buffer, way == 0, at, size, host, 0, NULL, NULL);
        if (way == 0)
            memset(host, POISON, size);
        else if (host == carried)
            clFinish(queue);
    } else if (way <= 6) {
        size_t start = way == 3 ? at / 2 : way == 4 ? 0 : at, end = way <= 4 ? memory_info(buffer, CL_MEM_SIZE) : at + size;
        cl_bitfield flags = way == 6 ? CL_MAP_WRITE_INVALIDATE_REGION : way == 5 ? CL_MAP_READ | CL_MAP_WRITE : CL_MAP_WRITE;
        cl_uchar *mapped = map_buffer(buffer, flags, start, end - start);
        memcpy(mapped + (at - start), bytes, size);
        clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL);
        clFinish(queue);
    } else if (way == 9) {
        size_t width = (at | size | 128) & -(at | size | 128);
        repeat_into(bytes, size, memcpy(carried, bytes, width), width);
        clEnqueueFillBuffer(queue, buffer, carried, width, at, size, 0, NULL, NULL);
    } else {
        cl_mem stage = stage_of(bytes, size);
        copy_by(way - 7, stage, buffer, 0, at, size);
        clReleaseMemObject(stage);
    }
}

static void expect_by(int way, cl_mem buffer, size_t at, size_t size, cl_uchar *bytes) {
    if (way == 14 || way == 15) {
        cl_uchar *mapped = map_buffer(buffer, way == 14 ? CL_MAP_READ : CL_MAP_WRITE, at, size);
        expect_bytes(mapped, bytes, size);
        if (memory_info(buffer, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR && !memory_info(buffer, CL_MEM_OFFSET))
            expect((size_t)mapped == memory_info(buffer, CL_MEM_HOST_PTR) + at);
        unmap(buffer, mapped);
        return;
    }
    memset(carried, POISON, size + 8);
    if (way <= 12) {
        clEnqueueReadBuffer(queue, buffer, way == 11, at, size, carried, 0, NULL, NULL);
    } else if (way == 13) {
        clEnqueueReadBufferRect(queue, buffer, CL_TRUE, xyz(at, 0, 0), origin_zero, xyz(size, 1, 1), at + size, 0, 0, 0, carried, 0, NULL, NULL);
    } else {
        cl_mem stage = stage_of(NULL, size);
        if (way == 19)
            clEnqueueMigrateMemObjects(queue, 1, &buffer, size % 2 ? CL_MIGRATE_MEM_OBJECT_HOST : 0, 0, NULL, NULL);
        copy_by(way == 18 ? 3 : way == 17, buffer, stage, at, 0, size);
        clEnqueueReadBuffer(queue, stage, CL_TRUE, 0, size, carried, 0, NULL, NULL);
        clReleaseMemObject(stage);
    }
    if (way == 12)
        clFinish(queue);
    expect_bytes(carried, bytes, size);
    expect(carried[size] == POISON);
}

/* Stores the pattern of `seed` in the buffer and in the model, or compares the two. A kernel takes only the last 64 KiB. */
static void use_by(int way, cl_mem buffer, size_t at, size_t size, cl_uint seed) {
    size_t skipped = (way == 10 || way == 18) && size > 65536 ? size - 65536 : 0;
    cl_uchar *bytes = model + memory_info(buffer, CL_MEM_OFFSET) + at + skipped;
    if (way <= 10)
        store_by(way, buffer, at + skipped, size - skipped, quick_pattern(bytes, size - skipped, seed));
    else
        expect_by(way, buffer, at + skipped, size - skipped, bytes);
}

static void expect_model(cl_mem buffer) {
    expect_by(may_use(11, memory_info(buffer, CL_MEM_FLAGS)) ? 11 : 16, buffer, 0, memory_info(buffer, CL_MEM_SIZE), model);
}

/* Memory that was only copied is then overwritten. */
static cl_mem modelled_buffer(cl_bitfield flags, size_t size, cl_uint seed) {
    void *host = host_for(flags, size, seed);
    cl_mem buffer = clCreateBuffer(context, flags, size, host, &status);
    if (host == carried)
        memset(carried, POISON, size);
    if (!host)
        store_by(7, buffer, 0, size, model);
    return buffer;
}

static cl_mem modelled_image(cl_bitfield flags, cl_image_format *format, cl_uint type, size_t *extent, cl_uint seed) {
    size_t size = extent[0] * extent[1] * extent[2] * pixel_size(format);
    void *host = host_for(flags, size, seed);
    cl_mem image = create_image(flags, format, description(type, extent), host);
    if (host == carried)
        memset(carried, POISON, size);
    if (!host) {
        cl_mem stage = stage_of(model, size);
        clEnqueueCopyBufferToImage(queue, stage, image, 0, origin_zero, extent, 0, NULL, NULL);
        clReleaseMemObject(stage);
    }
    return image;
}

/* A colour, and the pixel that it must give: small numbers where the channels are integers in order, and else zeroes. */
static cl_uint *plain_colour(cl_image_format *format, cl_uint seed, cl_uchar *pixel) {
    cl_uint *colour = reserve(16), order = format->image_channel_order, type = format->image_channel_data_type;
    size_t channels = order == CL_R ? 1 : order == CL_RG ? 2 : order == CL_RGBA ? 4 : 0;
    for (size_t i = 0; i < channels && seed && type >= CL_SIGNED_INT8 && type <= CL_UNSIGNED_INT32; i++) {
        colour[i] = (seed + 29 * i) % 128;
        pixel[i * pixel_size(format) / channels] = colour[i];
    }
    return colour;
}

/* As `use_by`, for a region of an image. Its ways are a write (1), mappings (5, 6, 14), a fill (9), a read (11),
   copies with a buffer (7, 16), and copies with an image (8, 17). Way 3 maps the region and writes only its first row. */
static void use_image_by(int way, cl_mem image, size_t *origin, size_t *region, cl_uint seed) {
    cl_image_format *format = reserve(8);
    clGetImageInfo(image, CL_IMAGE_FORMAT, 8, format, NULL);
    cl_uint type = memory_info(image, CL_MEM_TYPE);
    size_t pixel = pixel_size(format), *extent = extent_of(image), *box = xyz(region[0] * pixel, region[1], region[2]);
    size_t size = box[0] * box[1] * box[2], *layout = tight(xyz(extent[0] * pixel, extent[1], 1)), row, slice;
    cl_uchar *place = model + origin[0] * pixel + origin[1] * layout[0] + origin[2] * layout[1], *host = reserve(size);
    cl_mem stage = NULL;
    if (way <= 10)
        quick_pattern(host, size, seed);
    if (way == 1) {
        clEnqueueWriteImage(queue, image, seed % 2, origin, region, 0, 0, host, 0, NULL, NULL);
    } else if (way <= 6 || way == 14) {
        cl_bitfield flags = way == 6 ? CL_MAP_WRITE_INVALIDATE_REGION : way == 5 ? CL_MAP_READ | CL_MAP_WRITE : way == 14 ? CL_MAP_READ : CL_MAP_WRITE;
        void *mapped = clEnqueueMapImage(queue, image, CL_TRUE, flags, origin, region, &row, &slice, 0, NULL, NULL, &status);
        size_t *own = pitches(type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? slice : row, slice);
        if (way == 3)
            box = xyz(box[0], 1, 1);
        if (way <= 6)
            copy_box(mapped, own, host, tight(box), box);
        else
            copy_box(host, tight(box), mapped, own, box);
        unmap(image, mapped);
    } else if (way == 7) {
        stage = stage_of(host, size);
        clEnqueueCopyBufferToImage(queue, stage, image, 0, origin, region, 0, NULL, NULL);
    } else if (way == 8) {
        stage = create_image(CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, format, description(type, extent), memcpy(carried, model, layout[1] * extent[2]));
        clEnqueueWriteImage(queue, stage, CL_FALSE, origin_zero, region, 0, 0, host, 0, NULL, NULL);
        clEnqueueCopyImage(queue, stage, image, origin_zero, origin, region, 0, NULL, NULL);
    } else if (way == 9) {
        cl_uchar *unit = reserve(16);
        clEnqueueFillImage(queue, image, plain_colour(format, seed, unit), origin, region, 0, NULL, NULL);
        repeat_into(host, size, unit, pixel);
    } else if (way == 11) {
        clEnqueueReadImage(queue, image, seed % 2, origin, region, 0, 0, host, 0, NULL, NULL);
        if (seed % 2 == 0)
            clFinish(queue);
    } else if (way == 16) {
        stage = stage_of(NULL, size);
        clEnqueueCopyImageToBuffer(queue, image, stage, origin, region, 0, 0, NULL, NULL);
        clEnqueueReadBuffer(queue, stage, CL_TRUE, 0, size, host, 0, NULL, NULL);
    } else {
        stage = create_image(CL_MEM_READ_ONLY, format, description(type, extent), NULL);
        clEnqueueCopyImage(queue, image, stage, origin, origin_zero, region, 0, NULL, NULL);
        clEnqueueReadImage(queue, stage, CL_TRUE, origin_zero, region, 0, 0, host, 0, NULL, NULL);
    }
    if (stage)
        clReleaseMemObject(stage);
    if (way <= 10)
        copy_box(place, layout, host, tight(box), box);
    else
        expect_bytes(host, copy_box(carried, tight(box), place, layout, box), size);
}

static void expect_image_model(cl_mem image) {
    expect_bytes(pixels_of(image), model, packed_size(image));
}

/* All but the first pixel in each direction. */
static void use_most_by(int way, cl_mem image, cl_uint seed) {
    size_t *extent = extent_of(image), *origin = xyz(extent[0] > 1, extent[1] > 1, extent[2] > 1);
    use_image_by(way, image, origin, xyz(extent[0] - origin[0], extent[1] - origin[1], extent[2] - origin[2]), seed);
}
