/* A value travels as its bits, in the low end of a uint64_t. Memory is little-endian. */
typedef struct { size_t size; int is_signed, precision /* 0 for an integer */; double (*widen)(uint64_t); } scalar;

#include <math.h>
static double widen_half(uint64_t bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double value = exponent ? ldexp(fraction + 1024, exponent - 25) : ldexp(fraction, -24);
    return copysign(exponent < 31 ? value : fraction ? NAN : INFINITY, bits & 0x8000 ? -1 : 1);
}

static double widen_float(uint64_t bits) {
    return (union { uint32_t bits; float value; }){bits}.value;
}

static double widen_double(uint64_t bits) {
    return (union { uint64_t bits; double value; }){bits}.value;
}

static const scalar CHAR = {1, 1, 0, NULL};

static const scalar UCHAR = {1, 0, 0, NULL};

static const scalar SHORT = {2, 1, 0, NULL};

static const scalar USHORT = {2, 0, 0, NULL};

static const scalar INT = {4, 1, 0, NULL};

static const scalar UINT = {4, 0, 0, NULL};

static const scalar LONG = {8, 1, 0, NULL};

static const scalar ULONG = {8, 0, 0, NULL};

static const scalar HALF = {2, 1, 11, widen_half};

static const scalar FLOAT = {4, 1, 24, widen_float};

static const scalar DOUBLE = {8, 1, 53, widen_double};

static uint64_t sign_bit(const scalar *s) {
    return (uint64_t)s->is_signed << (8 * s->size - 1);
}

static uint64_t infinity_bits(const scalar *s) {
    return sign_bit(s) - ((uint64_t)1 << (s->precision - 1));
}

static int64_t sign_extended(const scalar *s, uint64_t bits) {
    return (bits ^ sign_bit(s)) - sign_bit(s);
}

static double as_double(const scalar *s, uint64_t bits) {
    return s->precision ? s->widen(bits) : s->is_signed ? (double)sign_extended(s, bits) : (double)bits;
}

static uint64_t integer_distance(const scalar *s, uint64_t a, uint64_t b) {
    a ^= sign_bit(s), b ^= sign_bit(s);
    return a > b ? a - b : b - a;
}

/* An element type: its size, and the scalar type and offset of each of its values. */
typedef struct { const scalar *scalar; size_t offset; } lane;
typedef struct { size_t size, width; const lane *lanes; } layout;

/* `length` values, as they lie in memory. */
typedef struct { const layout *type; size_t length, size; unsigned char *bytes; } data;

static const scalar *scalar_at(data d, size_t i) {
    return d.type->lanes[i % d.type->width].scalar;
}

static unsigned char *address(data d, size_t i) {
    return d.bytes + i / d.type->width * d.type->size + d.type->lanes[i % d.type->width].offset;
}

static uint64_t get(data d, size_t i) {
    uint64_t bits = 0;
    memcpy(&bits, address(d, i), scalar_at(d, i)->size);
    return bits;
}

static void put(data d, size_t i, uint64_t bits) {
    memcpy(address(d, i), &bits, scalar_at(d, i)->size);
}
