/* The kernel of the tests of cl_khr_kernel_clock. It writes 1 for each of: the clock ticks, it never goes back, and
 * the reading in two halves lies between its neighbours. */

/* A clock may wrap around, so a reading is later if it is ahead by less than half of the range. */
bool in_order(ulong earlier, ulong later) { return later - earlier < 1UL << 63; }

/* Any clock ticks within `patience` readings of it. */
#define CLOCK_KERNEL(name, READ, READ_HILO)                                                       \
    kernel void name(global int3 *out, int patience) {                                            \
        ulong first = READ(), now = first;                                                        \
        for (int i = 0; i < patience && now == first; i++) now = READ();                          \
        uint2 parts = READ_HILO();                                                                \
        ulong joined = upsample(parts.hi, parts.lo), last = READ();                               \
        out[get_global_id(0)] = (int3)(now != first, in_order(first, now) && in_order(now, last), \
                                       joined - now <= last - now);                               \
    }
