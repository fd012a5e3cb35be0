static cl_ulong event_info(cl_event of, cl_uint name) {
    cl_ulong value = 0;
    clGetEventInfo(of, name, sizeof value, &value, NULL);
    return value;
}

static cl_int state_of(cl_event event) {
    return event_info(event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

/* A user event, which holds back the commands that wait for it. */
static cl_event new_gate(void) {
    return clCreateUserEvent(context, &status);
}

static void open_gate(cl_event gate) {
    clSetUserEventStatus(gate, CL_COMPLETE);
}

static cl_event done_event(void) {
    cl_event gate = new_gate();
    open_gate(gate);
    return gate;
}

static cl_event foreign_event(void) {
    cl_event gate = clCreateUserEvent(other_context(), &status);
    open_gate(gate);
    return gate;
}

static cl_event *list_of(cl_event first, cl_event second) {
    return memcpy(reserve(16), (cl_event[]){first, second}, 16);
}

static cl_event failed_event(void) {
    cl_event gate = new_gate();
    clSetUserEventStatus(gate, -77);
    return gate;
}

/* Time for a command that is wrongly free to run. A sound driver passes however long it is. */
static void linger(void) {
    usleep(2000);
}

static void expect_held(cl_event event) {
    clFlush((cl_command_queue)event_info(event, CL_EVENT_COMMAND_QUEUE));
    linger();
    expect(state_of(event) > CL_RUNNING);
}

static void expect_completion(cl_event event) {
    clWaitForEvents(1, &event);
    expect(state_of(event) == CL_COMPLETE);
}

/* A small write that waits for `gate`, if there is one. */
static cl_event command_after(cl_command_queue on, cl_event gate) {
    cl_event event;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, 16, NULL, &status);
    clEnqueueWriteBuffer(on, buffer, CL_FALSE, 0, 16, reserve(16), gate != NULL, gate ? &gate : NULL, &event);
    return event;
}

/* Eight wait lists that `gate` holds back: alone, first, last, among many, through another queue, twice,
   among another queue's commands, and before one. */
static cl_event *list_around(cl_event gate, int shape, cl_uint *count) {
    cl_uint counts[] = {1, 2, 3, 70, 2, 3, 3, 2}, places[] = {0, 0, 2, 66, 1, 1, 1, 0};
    cl_event *list = reserve(70 * sizeof gate), done = done_event();
    *count = counts[shape];
    for (cl_uint i = 0; i < *count; i++)
        list[i] = i == places[shape] || shape == 5 && i == 2 ? gate : done;
    if (shape == 4) {
        cl_command_queue other = new_queue(0);
        list[1] = command_after(other, gate);
        clFlush(other);
    }
    if (shape >= 6) {
        cl_command_queue other = new_queue(device_info(CL_DEVICE_QUEUE_PROPERTIES) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        for (cl_uint i = shape - 6; i < *count; i++)
            list[i] = command_after(other, i == places[shape] ? gate : NULL);
        clFlush(other);
    }
    return list;
}

static void expect_event_of(cl_event event, cl_command_queue on, cl_uint type) {
    expect_completion(event);
    expect(event_info(event, CL_EVENT_COMMAND_TYPE) == type);
    expect(event_info(event, CL_EVENT_COMMAND_QUEUE) == (size_t)on);
    expect(version < 11 || event_info(event, CL_EVENT_CONTEXT) == (size_t)context);
}

static cl_ulong time_of(cl_event event, cl_uint moment) {
    cl_ulong time = SIZE_MAX;
    clGetEventProfilingInfo(event, moment, sizeof time, &time, NULL);
    expect(time != SIZE_MAX);
    return time;
}

static void expect_times_in_order(cl_event event) {
    expect(time_of(event, CL_PROFILING_COMMAND_QUEUED) <= time_of(event, CL_PROFILING_COMMAND_SUBMIT));
    expect(time_of(event, CL_PROFILING_COMMAND_SUBMIT) <= time_of(event, CL_PROFILING_COMMAND_START));
    expect(time_of(event, CL_PROFILING_COMMAND_START) <= time_of(event, CL_PROFILING_COMMAND_END));
    expect(time_of(event, CL_PROFILING_COMMAND_QUEUED) != 0);
    if (version >= 20)
        expect(time_of(event, CL_PROFILING_COMMAND_END) <= time_of(event, CL_PROFILING_COMMAND_COMPLETE));
}

/* What a callback saw: how often it was called, its place among all calls, its object, and a status. */
static int *new_witness(void) {
    return reserve(32);
}

/* The second is for a callback that is given no data. */
static int callbacks_so_far, *unnamed_witness;

static void witness_object(void *object, void *data) {
    int *witness = data ? data : unnamed_witness;
    witness[1] = count_up(&callbacks_so_far);
    ((void **)witness)[1] = object;
    count_up(witness);
}

static void witness_status(cl_event event, cl_int state, void *data) {
    if (data)
        ((int *)data)[4] = state;
    witness_object(event, data);
}

static void witness_event(cl_event event, cl_int state, void *data) {
    ((int *)data)[5] = state_of(event);
    witness_status(event, state, data);
}

static void witness_memory(cl_mem memory, void *data) {
    witness_object(memory, data);
}

static void witness_context(cl_context of, void *data) {
    witness_object(of, data);
}

static void witness_error(const char *text, const void *more, size_t size, void *data) {
    witness_object((char *)text + (more ? size : 0), data);
}

/* Callbacks may come a while after their cause. */
static void expect_one_call(volatile int *witness, void *object) {
    for (int tries = 0; tries < 3000 && witness[0] == 0; tries++)
        usleep(1000);
    linger();
    expect(witness[0] == 1);
    expect(((void **)witness)[1] == object);
}

static void expect_no_call(volatile int *witness) {
    linger();
    expect(witness[0] == 0);
}

static void open_next_gate(cl_event event, cl_int state, void *gate) {
    if (event && state == CL_COMPLETE)
        open_gate(gate);
}

static void open_after_a_while(void *gate) {
    usleep(5000);
    open_gate(gate);
}

static void open_soon(void *gate) {
    linger();
    open_gate(gate);
}

static void expect_calls(volatile int *witness, int count) {
    for (int tries = 0; tries < 3000 && witness[0] < count; tries++)
        usleep(1000);
    expect(witness[0] == count);
}

/* Asking for a status does not flush a queue. */
static void expect_progress(cl_event event) {
    for (int tries = 0; tries < 20000 && state_of(event) > CL_COMPLETE; tries++)
        usleep(250);
    expect(state_of(event) == CL_COMPLETE);
}

/* `gate` itself, or a command on a new queue that it holds back. */
static cl_event held_by(cl_event gate, int is_command) {
    if (!is_command)
        return gate;
    cl_command_queue other = new_queue(0);
    cl_event event = command_after(other, gate);
    clFlush(other);
    return event;
}

/* `all` is where a read puts 64 bytes, room for what the callback finds there, and a witness. */
static void witness_bytes(cl_event event, cl_int state, void *all) {
    memcpy(((void **)all)[1], ((void **)all)[0], 64);
    witness_status(event, state, ((void **)all)[2]);
}

/* `all` is a queue, a buffer, 64 bytes for it, a witness, and room for the event. */
static void enqueue_write(cl_event event, cl_int state, void *data) {
    void **all = data;
    clEnqueueWriteBuffer(all[0], all[1], CL_FALSE, 0, 64, all[2], 0, NULL, (cl_event *)all + 4);
    clFlush(all[0]);
    witness_status(event, state, all[3]);
}
