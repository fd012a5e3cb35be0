/* Each of these runs on several threads at once. `objects` holds what they share, and then a counter. */
static void retain_and_release(void *objects) {
    void **all = objects;
    for (int i = 0; i < 200; i++) {
        clRetainMemObject(all[0]);
        clRetainEvent(all[1]);
        clRetainCommandQueue(queue);
        clRetainContext(context);
        clReleaseMemObject(all[0]);
        clReleaseEvent(all[1]);
        clReleaseCommandQueue(queue);
        clReleaseContext(context);
    }
}

static void transfer_on(cl_command_queue on, cl_uint seed) {
    for (int i = 0; i < 20; i++) {
        cl_mem buffer = clCreateBuffer(context, 0, 1000, NULL, &status);
        cl_uchar *back = poisoned(1000);
        clEnqueueWriteBuffer(on, buffer, CL_FALSE, 0, 1000, patterned(1000, 100 * seed + i), 0, NULL, NULL);
        clEnqueueReadBuffer(on, buffer, CL_TRUE, 0, 1000, back, 0, NULL, NULL);
        expect_bytes(back, patterned(1000, 100 * seed + i), 1000);
        clReleaseMemObject(buffer);
    }
}

static void transfer_on_shared_queue(void *counter) {
    transfer_on(queue, count_up(counter));
}

static void transfer_on_own_queue(void *counter) {
    transfer_on(new_queue(0), count_up(counter));
}

/* Setting one kernel's arguments is not safe from two threads, so each has its own. */
static void launch_own_kernel(void *counter) {
    int own = 100 * count_up(counter);
    cl_kernel kernel = new_kernel("put");
    for (int i = 0; i < 10; i++) {
        set_argument(kernel, 1, 4, own + i);
        expect(result_of(kernel) == own + i);
    }
}

static void build_own_program(void *counter) {
    int is_even = count_up(counter) % 2 == 0;
    expect(run_first(built(small_program(), is_even ? "-D VALUE=2" : "")) == 1 + is_even);
}

static void wait_for_event(void *event) {
    expect_completion(event);
}

/* `all` is a queue, and the event of a command in it. */
static void finish_queue(void *all) {
    clFinish(((void **)all)[0]);
    expect(state_of(((void **)all)[1]) == CL_COMPLETE);
}

static void read_when_done(void *buffer) {
    expect_bytes(bytes_of(buffer), patterned(100, 2), 100);
}

static void set_ten(void *kernel) {
    set_argument(kernel, 1, 4, 10);
}

static void launch_eleven(void *kernel) {
    expect(result_of(kernel) == 11);
}

/* `all` is a buffer, and where it is mapped. */
static void unmap_for_another(void *all) {
    unmap(((void **)all)[0], ((void **)all)[1]);
}
