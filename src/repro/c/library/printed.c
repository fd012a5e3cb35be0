/* Sends standard output, where kernels print, to a file. */
static FILE *capture_output(void) {
    FILE *file = tmpfile();
    fflush(NULL);
    require(file && dup2(fileno(file), STDOUT_FILENO) >= 0, "a temporary file");
    return file;
}

typedef struct { const char *bytes; size_t size; } passage;

static passage captured(FILE *file) {
    passage whole;
    fflush(NULL);
    whole.bytes = (const char *)read_whole(file, "a temporary file", &whole.size);
    return whole;
}

static int passage_order(const void *left, const void *right) {
    const passage *a = left, *b = right;
    int sign = memcmp(a->bytes, b->bytes, a->size < b->size ? a->size : b->size);
    return sign ? sign : (a->size > b->size) - (a->size < b->size);
}

/* Work-items print in no particular order. A last line that lacks its newline stays last. */
static passage sorted_lines(passage whole) {
    size_t count = 0, start = 0, used = 0;
    for (size_t at = 0; at < whole.size; at++)
        count += whole.bytes[at] == '\n';
    passage *lines = (passage *)allocate(count * sizeof *lines);
    for (size_t at = 0, n = 0; at < whole.size; at++)
        if (whole.bytes[at] == '\n')
            lines[n++] = (passage){whole.bytes + start, at + 1 - start}, start = at + 1;
    qsort(lines, count, sizeof *lines, passage_order);
    char *sorted = memcpy(allocate(whole.size), whole.bytes, whole.size);
    for (size_t n = 0; n < count; used += lines[n++].size)
        memcpy(sorted + used, lines[n].bytes, lines[n].size);
    return (passage){sorted, whole.size};
}

/* Any one of the texts is right. */
static void expect_printed(const passage *texts, size_t count, passage actual) {
    for (size_t n = 0; n < count; n++)
        if (passage_order(&texts[n], &actual) == 0)
            return;
    finish(FAILED, "the printed output differs\n--- expected\n%.4096s\n--- got\n%.4096s", texts->bytes, actual.bytes);
}
