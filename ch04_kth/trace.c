#include "trace.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SHOWN = 40, MOST_CHUNKS = 10 };

static char *float_text(double value, bool single) {
    if (isnan(value))
        return format_text("nan");
    for (int digits = single ? 6 : 15;; digits++) {
        char *text = format_text("%.*g", digits, value);
        if ((single ? strtof(text, NULL) : strtod(text, NULL)) == value)
            return text;
        free(text);
    }
}

char *key_text(Type type, uint64_t key) {
    uint64_t sign = sign_bit(type);
    union {
        uint64_t bits;
        int32_t i32;
        int64_t i64;
        float f32;
        double f64;
    } value = {key ^ sign};
    if (type == U32)
        return format_text("%u", (uint32_t)key);
    if (type == I32 || type == I64)
        return format_text("%lld", (long long)(type == I32 ? value.i32 : value.i64));
    if (!(key & sign))
        value.bits = ~key;
    return float_text(type == F32 ? value.f32 : value.f64, type == F32);
}

void print_value(FILE *out, const char *before, Type type, uint64_t key) {
    char *text = key_text(type, key);
    fprintf(out, "%s%s", before, text);
    free(text);
}

typedef enum { S1, S2, S3, WHOLE } Part;

// Prints those of the values from `first` to `end` that belong to a part.
static void print_set(FILE *out, const List *list, size_t first, size_t end, Part part,
                      uint64_t pivot) {
    size_t count = 0;
    fputc('{', out);
    for (size_t i = first; i < end; i++) {
        uint64_t key = key_at(list, i);
        if (part != WHOLE && part != (key < pivot ? S1 : key == pivot ? S2 : S3))
            continue;
        if (count++ < MOST_SHOWN)
            print_value(out, count > 1 ? ", " : "", list->type, key);
    }
    if (count > MOST_SHOWN)
        fprintf(out, ", ... %zu in all", count);
    fputc('}', out);
}

static void print_choice(FILE *out, Type type, Search after) {
    if (is_found(after) && after.low == after.pivot) {
        print_value(out, "  K falls in s2, so the answer is ", type, after.low);
    } else {
        fprintf(out, "  K falls in %s", after.high < after.pivot ? "s1" : "s3");
        if (is_found(after))
            print_value(out, ", which can only hold ", type, after.low);
        else
            fprintf(out, ", which becomes V");
    }
    fputc('\n', out);
}

static void print_round(FILE *out, int round, Search before) {
    fprintf(out, "round %d: N = %u, K = %u\n", round, before.length, before.rank + 1);
}

void trace_medians(FILE *out, int round, const List *v, const List *m, Search before,
                   Search after) {
    print_round(out, round, before);
    fputs("  chunks", out);
    for (uint64_t chunk = 0; chunk < MIN(m->count, MOST_CHUNKS); chunk++) {
        fputc(' ', out);
        print_set(out, v, chunk * v->count / m->count, (chunk + 1) * v->count / m->count, WHOLE, 0);
    }
    if (m->count > MOST_CHUNKS)
        fprintf(out, " ... %zu in all", m->count);
    fputs("\n  medians M = ", out);
    print_set(out, m, 0, m->count, WHOLE, 0);
    print_value(out, "\n  pivot m = ", v->type, after.pivot);
    for (Part part = S1; part <= S3; part++) {
        fprintf(out, "\n  s%d = ", part + 1);
        print_set(out, v, 0, v->count, part, after.pivot);
    }
    fputc('\n', out);
    print_choice(out, v->type, after);
}

void trace_split(FILE *out, int round, Type type, Search before, Search after) {
    print_round(out, round, before);
    print_value(out, "  pivot m = ", type, after.pivot);
    fputc('\n', out);
    print_choice(out, type, after);
}
