/* What the tests of the sub-group extensions share. A lane is a sub-group local id.
 *
 * Each lane's operand follows from a seed, its sub-group and its lane, so a work-item can work out any result alone.
 * A kernel writes one int16 for each work-item. Component n is about the kernel's call n, and is 0 if that was right.
 * Otherwise it has a bit for each type that was wrong, in the order of `enum type`.
 *
 * All calls are made before any is judged, so that no loop can part the work-items between two calls. */

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define IF_HALF(code) code
#else
#define IF_HALF(code)
#endif

#ifdef __opencl_c_fp64
#define IF_DOUBLE(code) code
#else
#define IF_DOUBLE(code)
#endif

enum type { CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG, HALF, FLOAT, DOUBLE, TYPE_COUNT };

/* Each type holds every whole number up to its limit, and the negative ones too unless they wrap. */
constant long limits[] = {CHAR_MAX, CHAR_MAX, SHRT_MAX, SHRT_MAX, INT_MAX, INT_MAX, LONG_MAX, LONG_MAX,
                          1 << 11,  1 << 24,  1L << 53};

#define ONLY_INT(X, call) X(int, INT, call)
#define WIDE_INTEGERS(X, call) X(int, INT, call) X(uint, UINT, call) X(long, LONG, call) X(ulong, ULONG, call)
#define INTEGERS(X, call) \
    X(char, CHAR, call) X(uchar, UCHAR, call) X(short, SHORT, call) X(ushort, USHORT, call) WIDE_INTEGERS(X, call)
#define FLOATS(X, call) IF_HALF(X(half, HALF, call)) X(float, FLOAT, call) IF_DOUBLE(X(double, DOUBLE, call))
#define CORE_TYPES(X, call) WIDE_INTEGERS(X, call) FLOATS(X, call)
#define ALL_TYPES(X, call) INTEGERS(X, call) FLOATS(X, call)

#define LANE j->lane
#define SIZE j->size
#define MAX_SIZE get_max_sub_group_size()

/* These keep the builds short. */
#define APART __attribute__((noinline))
#define ROLLED __attribute__((opencl_unroll_hint(1)))

/* ALL, ANY and ODD take predicates of 0 and 1. With LOOSE added, a true predicate is any other power of two. */
enum operation { MOVE, ADD, MUL, MIN, MAX, AND, OR, XOR, ALL, ANY, ODD, LOOSE = 16 };

typedef struct {
    long results[TYPE_COUNT];
    int types, operation;
    uint first, end;
} record;

typedef struct {
    uint seed, lane, size, count;
    bool some_are_absent;
    record calls[16];
} journal;

/* Bits that differ between lanes and sub-groups. The numbers from 128 on serve for a whole sub-group's choices. */
long noise(private journal *j, uint lane) {
    ulong bits = (j->seed + lane) * 0x9e3779b97f4a7c15UL;
    bits = (bits ^ bits >> 31) * 0xd6e8feb86659fd93UL;
    return as_long(bits ^ bits >> 32);
}

uint below(uint bound, long bits) { return (uint)bits % bound; }

bool is_active(private journal *j, uint lane) {
    return (lane < SIZE) & (!j->some_are_absent | (below(3, noise(j, lane) >> 20) != 0));
}

/* Sums and products of these stay within the type's limit, so they are exact in any order. */
APART long operand(private journal *j, int operation, int type, uint lane) {
    long bits = noise(j, lane);
    long two_bits = as_long(3UL << (bits & ((8 << type / 2) - 1)));
    long truth = operation & LOOSE ? 2 << below(30, bits) : 1;
    bool is_odd_one_out = lane == below(2 * SIZE, noise(j, 128));
    switch (operation & ~LOOSE) {
    case ADD: return bits % max(limits[type] / SIZE, 2L);
    case MUL: return (bits >> 63 | 1) * (1 + (lane == 0) + 2 * (lane == 2) + 4 * (lane == 5)) * (1 + (lane == SIZE - 1));
    case AND: return ~two_bits;
    case OR: return two_bits;
    case ALL: return truth * !is_odd_one_out;
    case ANY: return truth * is_odd_one_out;
    case ODD: return truth * (bits < 0);
    default: return bits % limits[type];
    }
}

bool is_unsigned(int type) { return type < HALF && type % 2; }

/* The value that `type` makes of a number. */
long wrapped(int type, long value) {
    if (type >= LONG) return value;
    long mask = 2 * limits[type] + 1;
    value &= mask;
    return is_unsigned(type) || value <= limits[type] ? value : value - mask - 1;
}

/* An infinity is recorded as the end of long's range. */
long identity(int operation, int type) {
    long highest = type >= HALF ? LONG_MAX : limits[type];
    switch (operation) {
    case MUL: case ALL: return 1;
    case AND: return -1;
    case MIN: return is_unsigned(type) ? -1 : highest;
    case MAX: return is_unsigned(type) ? 0 : -highest - 1;
    default: return 0;
    }
}

long combined(int operation, int type, long a, long b) {
    bool is_less = is_unsigned(type) ? as_ulong(a) < as_ulong(b) : a < b;
    switch (operation) {
    case ADD: return a + b;
    case MUL: return a * b;
    case MIN: return is_less ? a : b;
    case MAX: return is_less ? b : a;
    case AND: return a & b;
    case OR: return a | b;
    case XOR: return a ^ b;
    case ALL: return a && b;
    case ANY: return a || b;
    case ODD: return !a != !b;
    default: return b;
    }
}

APART int wrong_types(private journal *j, private record *call) {
    int operation = call->operation & ~LOOSE, wrong = 0;
    if (operation == MOVE && !is_active(j, call->first)) return 0; /* The result is undefined. */
    ROLLED for (int type = 0; type < TYPE_COUNT; type++) {
        if (!(call->types >> type & 1)) continue;
        long expected = identity(operation, type), actual = call->results[type];
        ROLLED for (uint lane = call->first; lane < call->end; lane++)
            if (is_active(j, lane)) expected = combined(operation, type, expected, operand(j, call->operation, type, lane));
        if (operation >= ALL) actual = actual != 0;
        wrong |= (actual != wrapped(type, expected)) << type;
    }
    return wrong;
}

#define WHOLE(TYPE, y) (TYPE < HALF ? (long)(y) : TYPE == DOUBLE ? convert_long_sat(y) : convert_long_sat((float)(y)))

/* A new record, which holds the work-item's operands until the results replace them. */
APART private record *begin(private journal *j, int operation, uint first, uint end, int types) {
    private record *r = &j->calls[j->count++];
    r->types = types;
    r->operation = operation;
    r->first = first;
    r->end = end;
    ROLLED for (int type = 0; type < TYPE_COUNT; type++) r->results[type] = operand(j, operation, type, j->lane);
    return r;
}

#define BIT(T, TYPE, unused) | 1 << TYPE
#define RECORD(T, TYPE, call)              \
    {                                      \
        T x = (T)r->results[TYPE];         \
        T y = call;                        \
        r->results[TYPE] = WHOLE(TYPE, y); \
    }

/* For each of the types, `call` of the operand x must combine the active lanes from `from` to before `to`. */
#define EXPECT(TYPES, call, how, from, to)                            \
    {                                                                 \
        private record *r = begin(j, how, from, to, 0 TYPES(BIT, 0)); \
        TYPES(RECORD, call)                                           \
    }

#define REDUCES(TYPES, function, how) EXPECT(TYPES, function(x), how, 0, SIZE)
#define SCANS_INCLUSIVELY(TYPES, function, how) EXPECT(TYPES, function(x), how, 0, LANE + 1)
#define SCANS_EXCLUSIVELY(TYPES, function, how) EXPECT(TYPES, function(x), how, 0, LANE)
#define FETCHES(TYPES, call, lane) EXPECT(TYPES, call, MOVE, lane, (lane) + 1)

/* Calls that are judged on the spot: X sets each type's result to 1 if it is wrong. An empty sum, 0, is expected. */
#define JUDGE_EACH(TYPES, X, call)                                \
    {                                                             \
        private record *r = begin(j, ADD, 0, 0, 0 TYPES(BIT, 0)); \
        TYPES(X, call)                                            \
    }
#define WRONG_IF(condition) EXPECT(ONLY_INT, (condition), ADD, 0, 0)

/* For JUDGE_EACH: `function` must fetch a vector of each width from the lane `source`. */
#define WRONG_VECTORS(T, TYPE, function)                                                                                \
    {                                                                                                                   \
        T##16 steps = convert_##T##16((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));                   \
        T##16 x = steps + (T)(operand(j, MOVE, TYPE, LANE) / 2);                                                        \
        T##16 y = steps + (T)(operand(j, MOVE, TYPE, source) / 2);                                                      \
        T##16 parts = (T##16)(function(x.s01, source), function(x.s234, source), function(x.s5, source),                \
                              function(x.s67, source), function(x.hi, source));                                         \
        r->results[TYPE] = any(parts != y) | any(function(x.s0123, source) != y.s0123) | any(function(x, source) != y); \
    }

/* The first active lane from `start` on, going round. No work-item's path depends on its own lane. */
APART uint active_lane_from(private journal *j, uint start) {
    uint found = 0;
    ROLLED for (uint step = SIZE; step-- > 0;) {
        uint lane = (start + step) % SIZE;
        found = is_active(j, lane) ? lane : found;
    }
    return found;
}

void judge(private journal *j, global int *out) {
    out += 16 * get_global_linear_id();
    ROLLED for (uint n = 0; n < 16; n++) out[n] = n < j->count ? wrong_types(j, &j->calls[n]) : 0;
}

#define KERNEL(name, calls, absences, condition)                                                     \
    kernel void name(global int *out, uint seed) {                                                   \
        journal j;                                                                                   \
        j.seed = seed + 256 * (get_sub_group_id() + 128 * (get_group_id(0) + 64 * get_group_id(1))); \
        j.lane = get_sub_group_local_id();                                                           \
        j.size = get_sub_group_size();                                                               \
        j.count = 0;                                                                                 \
        j.some_are_absent = absences;                                                                \
        if (condition) calls(&j);                                                                    \
        judge(&j, out);                                                                              \
    }

/* Kernels in which every work-item makes the calls, and in which about a third of them pass by. */
#define BY_ALL(name, calls) KERNEL(name, calls, false, true)
#define BY_SOME(name, calls) KERNEL(name, calls, true, is_active(&j, j.lane))
