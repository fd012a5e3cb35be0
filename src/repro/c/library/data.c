#include <fenv.h> // with HALF FLOAT DOUBLE
static data new_data(const layout *type, size_t count) {
    fesetenv(FE_DFL_ENV); /* A CPU driver may have changed the rounding. */ // with HALF FLOAT DOUBLE
    return (data){type, count * type->width, count * type->size, allocate(count * type->size)};
}

static data cycle(const layout *type, size_t count, const void *list, size_t list_size, size_t item_size) {
    data d = new_data(type, count);
    for (size_t i = 0; i < d.length; i++)
        memcpy(address(d, i), (const char *)list + i * item_size % list_size, scalar_at(d, i)->size);
    return d;
}

#include <math.h> // with HALF FLOAT DOUBLE
/* `count` elements, filled with the listed values over and over. */
#define VALUES(type, count, T, ...) cycle(type, count, (T[]){__VA_ARGS__}, sizeof (T[]){__VA_ARGS__}, sizeof(T))

/* `count` elements, filled with the file's bytes over and over. */
static data from_file(const layout *type, size_t count, const char *path) {
    data d = new_data(type, count);
    size_t size;
    unsigned char *bytes = read_whole(fopen(path, "rb"), path, &size);
    require(size > 0, path);
    for (size_t at = 0; at < d.size; at += size)
        memcpy(d.bytes + at, bytes, size < d.size - at ? size : d.size - at);
    free(bytes);
    return d;
}

#include <math.h>
static uint64_t narrow_half(double value) {
    uint64_t sign = signbit(value) ? 0x8000 : 0;
    if (!(fabs(value) < 65520))
        return sign | (isnan(value) ? 0x7e00 : 0x7c00);
    int exponent = fabs(value) < 0x1p-14 ? -14 : ilogb(value);
    return sign | (((exponent + 14) << 10) + (uint64_t)nearbyint(ldexp(fabs(value), 10 - exponent)));
}

static uint64_t narrow_float(double value) {
    return (union { float value; uint32_t bits; }){value}.bits;
}

static uint64_t narrow_double(double value) {
    return (union { double value; uint64_t bits; }){value}.bits;
}

/* The nearest float less the bits that do not fit, and zero if that is subnormal. */
static uint64_t truncate_to_half(double value) {
    double kept = widen_float(narrow_float(value) & ~(uint64_t)0x1fff);
    return narrow_half(fabs(kept) < 0x1p-14 ? copysign(0, value) : kept);
}

static data integer_series(const layout *type, size_t count, uint64_t start, uint64_t step) {
    data d = new_data(type, count);
    for (size_t i = 0; i < d.length; i++)
        put(d, i, start + step * i);
    return d;
}

#include <math.h>
static data float_series(const layout *type, size_t count, double sum, double step, uint64_t (*narrow)(double)) {
    data d = new_data(type, count);
    for (size_t i = 0; i < d.length; i++, sum += step)
        put(d, i, narrow(sum));
    return d;
}

/* Output `i` of SplitMix64. */
static uint64_t split_mix(uint64_t seed, uint64_t i) {
    uint64_t z = seed + (i + 1) * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

/* One of the `span` values from `low` up. A span of 0 stands for all 2^64. */
static data random_bits(const layout *type, size_t count, uint64_t seed, uint64_t low, uint64_t span) {
    data d = new_data(type, count);
    for (size_t i = 0; i < d.length; i++)
        put(d, i, low + (span ? split_mix(seed, i) % span : split_mix(seed, i)));
    return d;
}

static data random_floats(const layout *type, size_t count, uint64_t seed, double low, double high,
                          uint64_t (*narrow)(double)) {
    data d = new_data(type, count);
    for (size_t i = 0; i < d.length; i++) {
        double share = (split_mix(seed, i) >> 11) * 0x1p-53;
        volatile double below = low * (1 - share), above = high * share; /* So that neither is fused. */
        double value = below + above;
        put(d, i, narrow(value < low ? low : value > high ? high : value));
    }
    return d;
}
