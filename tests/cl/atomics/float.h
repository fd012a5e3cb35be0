/* The kernels of the tests of cl_ext_float_atomics. */

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#define PASTE(a, b) a##b
#define ATOMIC(type) PASTE(atomic_, type)
#define IN_GROUP memory_order_relaxed, memory_scope_work_group

/* Each function has a cell of its own: add, sub, min and max, in each of the three forms. */
#define MODIFY_EACH(cell, old, operand)                                          \
    old[0] = atomic_fetch_add(&cell[0], operand);                                \
    old[1] = atomic_fetch_sub(&cell[1], operand);                                \
    old[2] = atomic_fetch_min(&cell[2], operand);                                \
    old[3] = atomic_fetch_max(&cell[3], operand);                                \
    old[4] = atomic_fetch_add_explicit(&cell[4], operand, memory_order_relaxed); \
    old[5] = atomic_fetch_sub_explicit(&cell[5], operand, memory_order_relaxed); \
    old[6] = atomic_fetch_min_explicit(&cell[6], operand, memory_order_relaxed); \
    old[7] = atomic_fetch_max_explicit(&cell[7], operand, memory_order_relaxed); \
    old[8] = atomic_fetch_add_explicit(&cell[8], operand, IN_GROUP);             \
    old[9] = atomic_fetch_sub_explicit(&cell[9], operand, IN_GROUP);             \
    old[10] = atomic_fetch_min_explicit(&cell[10], operand, IN_GROUP);           \
    old[11] = atomic_fetch_max_explicit(&cell[11], operand, IN_GROUP)

/* Twelve global cells, and then twelve that are worked on in local memory. */
kernel void modify(global ATOMIC(gentype) *cells, global gentype *old, global gentype *operand) {
    local ATOMIC(gentype) copies[12];
    global gentype *old_copies = old + 12;
    for (int i = 0; i < 12; i++) atomic_store(&copies[i], atomic_load(&cells[12 + i]));
    MODIFY_EACH(cells, old, *operand);
    MODIFY_EACH(copies, old_copies, *operand);
    for (int i = 0; i < 12; i++) atomic_store(&cells[12 + i], atomic_load(&copies[i]));
}

/* The group works on local cells, and then one of its work-items adds them to the second four. */
kernel void contend(global ATOMIC(gentype) *cells, global gentype *in) {
    local ATOMIC(gentype) parts[4];
    gentype value = in[get_global_id(0)];
    if (get_local_id(0) < 4) atomic_store(&parts[get_local_id(0)], (gentype)0);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_fetch_add(&cells[0], value);
    atomic_fetch_sub(&cells[1], value);
    atomic_fetch_min(&cells[2], value);
    atomic_fetch_max(&cells[3], value);
    atomic_fetch_add_explicit(&parts[0], value, IN_GROUP);
    atomic_fetch_sub_explicit(&parts[1], value, IN_GROUP);
    atomic_fetch_min_explicit(&parts[2], value, IN_GROUP);
    atomic_fetch_max_explicit(&parts[3], value, IN_GROUP);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) != 0) return;
    atomic_fetch_add(&cells[4], atomic_load(&parts[0]));
    atomic_fetch_add(&cells[5], atomic_load(&parts[1]));
    atomic_fetch_min(&cells[6], atomic_load(&parts[2]));
    atomic_fetch_max(&cells[7], atomic_load(&parts[3]));
}

#define MOVE_EACH(cell, old)                                              \
    atomic_store(cell, in[0]);                                            \
    old[0] = atomic_load(cell);                                           \
    old[1] = atomic_exchange(cell, in[1]);                                \
    old[2] = atomic_exchange_explicit(cell, in[2], memory_order_relaxed); \
    old[3] = atomic_exchange_explicit(cell, in[3], IN_GROUP);             \
    old[4] = atomic_load_explicit(cell, memory_order_relaxed);            \
    atomic_store_explicit(cell, in[4], memory_order_relaxed);             \
    old[5] = atomic_load_explicit(cell, IN_GROUP);                        \
    atomic_store_explicit(cell, in[5], IN_GROUP);                         \
    old[6] = atomic_load(cell)

kernel void move(global ATOMIC(gentype) *cells, global gentype *old, global gentype *in) {
    local ATOMIC(gentype) copy;
    global gentype *old_copies = old + 7;
    MOVE_EACH(&cells[1], old);
    MOVE_EACH(&copy, old_copies);
}
