/* Whether `actual` is right as value `i`. ANYTHING says that it need not even have been written. */
typedef int rule(data expected, size_t i, uint64_t actual);
enum { ANYTHING = 2 };

static int same_bits(data expected, size_t i, uint64_t actual) {
    return actual == get(expected, i);
}

static int within_integer(data expected, size_t i, uint64_t actual, uint64_t limit) {
    return integer_distance(scalar_at(expected, i), get(expected, i), actual) <= limit;
}

#include <math.h>
/* Any NaN matches any NaN, and the two zeros are equal. */
static int within(data expected, size_t i, uint64_t actual, double limit) {
    const scalar *s = scalar_at(expected, i);
    if (!s->precision)
        return integer_distance(s, get(expected, i), actual) <= limit;
    double wanted = s->widen(get(expected, i)), got = s->widen(actual);
    if (isfinite(wanted) && isfinite(got))
        return fabs(got - wanted) <= limit;
    return wanted == got || (isnan(wanted) && isnan(got));
}

static int equal(data expected, size_t i, uint64_t actual) {
    return within(expected, i, actual, 0);
}

static int within_percent(data expected, size_t i, uint64_t actual, double share) {
    return within(expected, i, actual, fabs(as_double(scalar_at(expected, i), get(expected, i))) * share / 100);
}

/* One ULP is the gap from the expected value toward the actual one, so below a power of two it is smaller. */
static int within_ulp(data expected, size_t i, uint64_t actual, double limit) {
    const scalar *s = scalar_at(expected, i);
    uint64_t bits = get(expected, i), below = bits & ~sign_bit(s);
    if (s->precision && limit >= ldexp(1, s->precision))
        return 1;
    if (!s->precision || !isfinite(s->widen(bits)) || !isfinite(s->widen(actual)))
        return equal(expected, i, actual);
    below -= below > (actual & ~sign_bit(s));
    return fabs(s->widen(actual) - s->widen(bits)) / (s->widen(below + 1) - s->widen(below)) <= limit;
}

#include <math.h>
/* The error in ULP from a value that was never rounded. Infinity counts as the number after the largest. */
static int within_ulp_of(double real, const scalar *s, uint64_t actual, double limit) {
    double got = s->widen(actual), largest = s->widen(infinity_bits(s) - 1);
    int highest = ilogb(largest), exponent = real == 0 ? 1 - highest : ilogb(real);
    double ulp = ldexp(1, (exponent > highest ? highest : exponent < 1 - highest ? 1 - highest : exponent) + 1 - s->precision);
    if (isinf(got) && (got < 0) == (real < 0))
        return fabs(real) > largest || ldexp(1, highest + 1) - fabs(real) <= limit * ldexp(1, highest + 1 - s->precision);
    return limit >= ldexp(1, s->precision) || fabs(got - real) / ulp <= limit;
}

#include <math.h>
/* The sign of actual - expected, or NaN where they have no order. */
static double order(data expected, size_t i, uint64_t actual) {
    const scalar *s = scalar_at(expected, i);
    uint64_t bits = get(expected, i);
    if (!s->precision)
        return actual == bits ? 0 : (actual ^ sign_bit(s)) > (bits ^ sign_bit(s)) ? 1 : -1;
    double wanted = s->widen(bits), got = s->widen(actual);
    return got == wanted ? 0 : got > wanted ? 1 : got < wanted ? -1 : NAN;
}

#include <math.h>
/* Piglit's tester takes any number where NaN, infinity or the largest value is expected. */
static int piglit_has_no_limit(data expected, size_t i, uint64_t actual) {
    const scalar *s = scalar_at(expected, i);
    return s->precision && (get(expected, i) & ~sign_bit(s)) >= infinity_bits(s) - 1 && !isnan(s->widen(actual));
}

/* Piglit's ULP is the gap away from zero, which at a power of two is twice the specification's. */
static int piglit_within_ulp(data expected, size_t i, uint64_t actual, double limit) {
    const scalar *s = scalar_at(expected, i);
    uint64_t bits = get(expected, i), size = bits & ~sign_bit(s);
    if (within_ulp(expected, i, actual, limit))
        return 1;
    return s->precision && fabs(s->widen(actual) - s->widen(bits)) / (s->widen(size + 1) - s->widen(size)) <= limit;
}

/* Piglit's tester takes the bits of a float's tolerance for a count of ULP. */
static int piglit_within(data expected, size_t i, uint64_t actual, double limit) {
    return scalar_at(expected, i)->precision == 24 && piglit_within_ulp(expected, i, actual, narrow_float(limit));
}

/* What an output starts as: in each place, the first of a few conspicuous values that the rule refuses. */
static data poison_for(data expected, rule *accepts) {
    data d = new_data(expected.type, expected.size / expected.type->size);
    for (size_t i = 0; i < d.length; i++) {
        const scalar *s = scalar_at(d, i);
        uint64_t ones = UINT64_MAX >> (64 - 8 * s->size), pattern = ones / 0xff * POISON;
        uint64_t first = pattern, lowest = sign_bit(s), highest = ones ^ lowest;
        if (s->precision) {
            first |= infinity_bits(s) | infinity_bits(s) >> 1;
            highest = infinity_bits(s) - 1;
            lowest |= highest;
        }
        uint64_t choices[] = {first, pattern, pattern ^ ones, lowest, highest, first}, *choice = choices;
        while (choice < choices + 5 && accepts(expected, i, *choice))
            choice++;
        put(d, i, *choice);
    }
    return d;
}
