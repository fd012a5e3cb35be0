typedef enum { SAME, DIFFERENT, UNWRITTEN } comparison;

static void show(const char *before, const scalar *s, unsigned long long bits) {
    if (s->precision) // with HALF FLOAT DOUBLE
        fprintf(stderr, "%s%.*g", before, s->size == 8 ? 17 : 9, s->widen(bits)); // with HALF FLOAT DOUBLE
    if (!s->precision)
        fprintf(stderr, s->is_signed ? "%s%lld" : "%s%llu", before, (long long)sign_extended(s, bits));
    fprintf(stderr, " (0x%0*llx)", (int)(2 * s->size), bits);
}

/* Compares from element `first` on. `poison` is what the object started as, if that was poison. */
static comparison compare(object *o, size_t first, data expected, rule *accepts, const data *poison) {
    data actual = expected;
    actual.bytes = fetch(o) + first * expected.type->size;
    size_t width = expected.type->width, wrong = 0, wrong_elements = 0, last = SIZE_MAX, written = 0;
    shared->is_judging = 1;
    for (size_t i = 0; i < expected.length; i++) {
        const scalar *s = scalar_at(expected, i);
        uint64_t wanted = get(expected, i), got = get(actual, i);
        int answer = accepts(expected, i, got), is_poison = poison && got == get(*poison, i);
        /* A float's poison is a NaN, and no answer even where a NaN is right. */
        if (answer == ANYTHING || (answer && !(is_poison && s->precision && got != wanted)))
            continue;
        wrong_elements += i / width != last;
        last = i / width;
        written += !is_poison;
        if (wrong++ < 8) {
            fprintf(stderr, width > 1 ? "%s [%zu] lane %zu" : "%s [%zu]", o->name, first + last, i % width);
            show(": expected ", s, wanted);
            show(", got ", s, got);
            fputs(is_poison ? ", never written\n" : "\n", stderr);
        }
    }
    shared->is_judging = 0;
    return !wrong ? SAME : !written && wrong_elements * width >= expected.length ? UNWRITTEN : DIFFERENT;
}

/* Against the same object after another kernel or build. `poisons` is what the two started as, if that was poison. */
static comparison compare_with_twin(object *o, object *twin, const layout *type, rule *accepts, const void *start,
                                    const data *poisons) {
    data actual = contents(o, type), expected = contents(twin, type);
    int is_untouched = !memcmp(actual.bytes, start, o->size), is_twin_untouched = poisons != NULL, has_number = 0;
    for (size_t i = 0; i < expected.length; i++)
        has_number |= !scalar_at(expected, i)->precision || (~get(expected, i) & infinity_bits(scalar_at(expected, i)));
    for (size_t i = 0; poisons && i < actual.length; i++) {
        int own = get(actual, i) == get(poisons[0], i), other = get(expected, i) == get(poisons[1], i);
        is_twin_untouched &= other;
        if (get(actual, i) != get(expected, i) && (scalar_at(actual, i)->precision ? own || other : own && other))
            return is_untouched ? UNWRITTEN : DIFFERENT;
    }
    if (is_untouched && (poisons || !memcmp(actual.bytes, expected.bytes, o->size)))
        return UNWRITTEN;
    return is_twin_untouched || !has_number ? DIFFERENT : compare(o, 0, expected, accepts, NULL);
}

static void *snapshot(const object *o) {
    return memcpy(allocate(o->size), o->bytes, o->size);
}

static comparison unless_unchanged(comparison found, object *o, const void *start) {
    return found == DIFFERENT && !memcmp(fetch(o), start, o->size) ? UNWRITTEN : found;
}

static comparison at_most(double limit, const char *name, double value) {
    if (value <= limit)
        return SAME;
    fprintf(stderr, "the %s is %.17g, over the limit of %.17g\n", name, value, limit);
    return DIFFERENT;
}

#include <math.h>
static double root_mean_square(data a, data b) {
    double sum = 0;
    for (size_t i = 0; i < a.length; i++) {
        const scalar *s = scalar_at(a, i);
        double x = as_double(s, get(a, i)), y = as_double(s, get(b, i));
        double gap = !s->precision ? integer_distance(s, get(a, i), get(b, i)) : x == y ? 0 : x - y;
        sum += gap * gap;
    }
    return sqrt(sum / a.length);
}

#include <math.h>
/* The largest earth mover's distance between the histograms of four 8-bit channels. */
static double histogram_distance(object *a, object *b) {
    const unsigned char *left = fetch(a), *right = fetch(b);
    double largest = 0;
    for (size_t channel = 0; channel < 4; channel++) {
        long long surplus[256] = {0}, carried = 0, moved = 0;
        for (size_t i = channel; i < a->size; i += 4)
            surplus[left[i]]++, surplus[right[i]]--;
        for (int bin = 0; bin < 256; bin++)
            moved += llabs(carried += surplus[bin]);
        largest = fmax(largest, (double)moved / (a->size / 4) / 256);
    }
    return largest;
}

typedef struct { size_t row_length, x, y, width, height; } rectangle;

#include <math.h>
/* One channel of a rectangle of texels against one colour. A stored value over `scale` is its colour. */
static comparison compare_texels(data texels, rectangle r, size_t channel, double scale, double colour, double limit) {
    for (size_t y = r.y; y < r.y + r.height; y++)
        for (size_t x = r.x; x < r.x + r.width; x++) {
            size_t i = (y * r.row_length + x) * texels.type->width + channel;
            double got = as_double(scalar_at(texels, i), get(texels, i)) / scale;
            if (!(fabs(got - colour) <= limit)) {
                fprintf(stderr, "texel (%zu, %zu) lane %zu: expected %g, got %g\n", x, y, channel, colour, got);
                return DIFFERENT;
            }
        }
    return SAME;
}

static void expect_match(const char *subject, comparison found) {
    if (found != SAME)
        finish(FAILED, found == UNWRITTEN ? "%s was never written" : "%s is wrong", subject);
}

static void expect_mismatch(const char *subject, comparison found) {
    if (found != DIFFERENT)
        finish(FAILED, found == UNWRITTEN ? "%s was never written" : "%s matches, and it must not", subject);
}
