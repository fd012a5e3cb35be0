/* The kernels of c11-operations.cl and c11-operations-64.cl. */

#define PASTE(a, b) a##b
#define ATOMIC(type) PASTE(atomic_, type)
#define RELAXED memory_order_relaxed, memory_scope_work_group

#define APPLY_EACH(cell)                                            \
    old[0] = atomic_fetch_add_explicit(&cell[0], operand, RELAXED); \
    old[1] = atomic_fetch_sub_explicit(&cell[1], operand, RELAXED); \
    old[2] = atomic_fetch_or_explicit(&cell[2], operand, RELAXED);  \
    old[3] = atomic_fetch_xor_explicit(&cell[3], operand, RELAXED); \
    old[4] = atomic_fetch_and_explicit(&cell[4], operand, RELAXED); \
    old[5] = atomic_fetch_min_explicit(&cell[5], operand, RELAXED); \
    old[6] = atomic_fetch_max_explicit(&cell[6], operand, RELAXED); \
    old[7] = atomic_exchange_explicit(&cell[7], operand, RELAXED);  \
    old[8] = atomic_load_explicit(&cell[8], RELAXED);               \
    atomic_store_explicit(&cell[8], operand, RELAXED)

kernel void on_global(global ATOMIC(gentype) *cells, global gentype *old, gentype operand) {
    APPLY_EACH(cells);
}

kernel void on_local(global gentype *cells, global gentype *old, gentype operand) {
    local ATOMIC(gentype) copies[9];
    for (int i = 0; i < 9; i++) atomic_init(&copies[i], cells[i]);
    APPLY_EACH(copies);
    for (int i = 0; i < 9; i++) cells[i] = atomic_load_explicit(&copies[i], RELAXED);
}
