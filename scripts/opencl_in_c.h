/* Enough of scalar OpenCL C for check-fuzz to compile a random kernel as plain C. It shares nothing with clcheck's references. */
#include <fenv.h>
#include <limits.h>
#include <pthread.h>
#include <tgmath.h>

#define kernel
#define global
#define local
#define constant const
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef __int128 wide;

/* Work-groups run one after another, with a thread for each item. */
static struct { ulong size[3], group_size[3], offset[3]; pthread_barrier_t gate; void (*entry)(void **); void **arguments; } range;
static _Thread_local ulong *place;
#define get_global_id(axis) (place[axis] + range.offset[axis])
#define get_local_id(axis) (place[axis] % range.group_size[axis])
#define get_group_id(axis) (place[axis] / range.group_size[axis])
#define get_global_size(axis) range.size[axis]
#define get_local_size(axis) range.group_size[axis]
#define get_num_groups(axis) (range.size[axis] / range.group_size[axis])
#define get_global_offset(axis) range.offset[axis]
#define barrier(flags) pthread_barrier_wait(&range.gate)

static void *work(void *own) {
    place = own;
    range.entry(range.arguments);
    return 0;
}

void launch(void (*entry)(void **), void **arguments, ulong *sizes) {
    __builtin_memcpy(&range, sizes, 9 * sizeof *sizes);
    range.entry = entry, range.arguments = arguments;
    ulong *g = range.group_size, count = g[0] * g[1] * g[2], places[64][3];
    pthread_t threads[64];
    pthread_barrier_init(&range.gate, 0, count);
    for (ulong z = 0; z < sizes[2]; z += g[2])
        for (ulong y = 0; y < sizes[1]; y += g[1])
            for (ulong x = 0; x < sizes[0]; x += g[0]) {
                for (ulong i = 0; i < count; i++) {
                    places[i][0] = x + i % g[0], places[i][1] = y + i / g[0] % g[1], places[i][2] = z + i / g[0] / g[1];
                    pthread_create(threads + i, 0, work, places[i]);
                }
                for (ulong i = 0; i < count; i++) pthread_join(threads[i], 0);
            }
}

#define BITS(x) (8 * sizeof(x))
#define IS_SIGNED(T) ((T)-1 < 0)
#define LEAST(T) (IS_SIGNED(T) ? -((wide)1 << (BITS(T) - 1)) : 0)
#define MOST(T) (((wide)1 << (BITS(T) - IS_SIGNED(T))) - 1)
#define UNSIGNED(x) typeof(_Generic((char (*)[sizeof(x)])0, char (*)[1]: (uchar)0, char (*)[2]: (ushort)0, char (*)[4]: 0u, default: 0ul))
#define PLAIN(x) ((ulong)(UNSIGNED(x))(x))
#define SATURATED(T, x) ((T)within(x, LEAST(T), MOST(T)))
#define IS_REAL(x) _Generic(x, float: 1, double: 1, default: 0)

static wide within(wide x, wide low, wide high) { return x < low ? low : x > high ? high : x; }
static wide size_of(wide x) { return x < 0 ? -x : x; }
static wide high_half(wide x, wide y, int bits) { return (wide)((unsigned __int128)x * y) >> bits; }
static ulong turned(ulong x, ulong by, int bits) { return by % bits ? x << by % bits | x >> (bits - by % bits) : x; }
static int zeros_above(ulong x, int bits) { return x ? zeros_above(x >> 1, bits - 1) : bits; }

#define min(x, y) ((typeof(x))((y) < (x) ? (y) : (x)))
#define max(x, y) ((typeof(x))((x) < (y) ? (y) : (x)))
#define clamp(x, low, high) ((typeof(x))(IS_REAL(x) ? fminl(fmaxl(x, low), high) : within(x, low, high)))
#define abs(x) ((UNSIGNED(x))size_of(x))
#define abs_diff(x, y) ((UNSIGNED(x))size_of((wide)(x) - (y)))
#define add_sat(x, y) SATURATED(typeof(x), (wide)(x) + (y))
#define sub_sat(x, y) SATURATED(typeof(x), (wide)(x) - (y))
#define mad_sat(x, y, z) SATURATED(typeof(x), (wide)(x) * (y) + (z))
#define hadd(x, y) ((typeof(x))(((wide)(x) + (y)) >> 1))
#define rhadd(x, y) ((typeof(x))(((wide)(x) + (y) + 1) >> 1))
#define mul_hi(x, y) ((typeof(x))high_half(x, y, BITS(x)))
#define mad_hi(x, y, z) ((typeof(x))(mul_hi(x, y) + (z)))
#define mul24(x, y) ((x) * (y))
#define mad24(x, y, z) ((x) * (y) + (z))
#define clz(x) ((typeof(x))zeros_above(PLAIN(x), BITS(x)))
#define ctz(x) ((typeof(x))((x) ? __builtin_ctzl(x) : BITS(x)))
#define popcount(x) ((typeof(x))__builtin_popcountl(PLAIN(x)))
#define rotate(x, by) ((typeof(x))turned(PLAIN(x), PLAIN(by), BITS(x)))
#define bitselect(x, y, z) ((typeof(x))((x) & ~(z) | (y) & (z)))
#define select(x, y, z) ((typeof(x))((z) ? (y) : (x)))
#define upsample(high, low) \
    ((typeof(_Generic(high, char: (short)0, uchar: (ushort)0, short: 0, ushort: 0u, int: 0l, default: 0ul)))(PLAIN(high) << BITS(high) | (low)))
#undef isinf
#undef signbit
#define isinf(x) (__builtin_isinf(x) != 0)
#define signbit(x) (__builtin_signbit(x) != 0)
#define isnotequal(x, y) ((x) != (y))

/* A long double holds every value of the other types exactly. */
static long double whole(long double x, int mode) {
    return mode == FE_TONEAREST ? rintl(x) : mode == FE_UPWARD ? ceill(x) : mode == FE_DOWNWARD ? floorl(x) : truncl(x);
}
#define TO_INTEGER(T, x, mode) ((T)whole(x, mode))
#define TO_SATURATED(T, x, mode) ((T)fminl(fmaxl(whole(x, mode), LEAST(T)), MOST(T)))
#define TO_REAL(T, x, mode) ({ volatile long double exact = (x); fesetround(mode); volatile T near = exact; fesetround(FE_TONEAREST); near; })
#define AS(T, x) (((union { typeof(x) from; T to; }){x}).to)

#define atomic_add(cell, x) __sync_fetch_and_add(cell, x)
#define atomic_sub(cell, x) __sync_fetch_and_sub(cell, x)
#define atomic_and(cell, x) __sync_fetch_and_and(cell, x)
#define atomic_or(cell, x) __sync_fetch_and_or(cell, x)
#define atomic_xor(cell, x) __sync_fetch_and_xor(cell, x)
#define atomic_inc(cell) atomic_add(cell, 1)
#define atomic_dec(cell) atomic_sub(cell, 1)
#define atomic_xchg(cell, x) __sync_lock_test_and_set(cell, x)
#define atomic_cmpxchg(cell, expected, x) __sync_val_compare_and_swap(cell, expected, x)
#define ATOMIC(pick, cell, x) ({ typeof(*(cell)) seen_; do seen_ = *(cell); while (atomic_cmpxchg(cell, seen_, pick(seen_, x)) != seen_); seen_; })
#define atomic_min(cell, x) ATOMIC(min, cell, x)
#define atomic_max(cell, x) ATOMIC(max, cell, x)
