// Chapter 4's ladder, on a long list and on the slides' cases, and the reading of text.
// A selection must read each value once.
#include "bench.h"
#include "cases.h"
#include "numbers.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    List list;
    uint32_t rank;
    uint64_t expected;
} Case;

static bool attempt(Run *run, void *context) {
    Case *c = context;
    uint64_t found = select_one(run, &c->list, c->rank);
    if (!run->step)
        c->expected = found;
    return found == c->expected;
}

static void bench_k(Type type, Pattern pattern, size_t count, size_t k) {
    Case c = {new_list(type, pattern, count), k - 1};
    char *input =
        format_text("%zu %s %s with K = %zu", count, pattern_names[pattern], type_names[type], k);
    bench_ladder(&(Bench){"kth", input, &kth_ladder, (double)(count * type_size(type)), "GB/s",
                          attempt, &c});
    free(c.list.values);
    free(input);
}

static void bench_median(Type type, Pattern pattern, size_t count) {
    bench_k(type, pattern, count, divide_up(count, 2));
}

typedef struct {
    const char *name, *format; // of a line, with a whole number from -range to range over `divisor`
    double range, divisor;
    const char *column;
} TextKind;

typedef struct {
    const TextKind *kind;
    char path[32];
    double *values;
    size_t count;
} TextCase;

static bool read_back(Run *run, void *context) {
    const TextCase *c = context;
    List list = {0};
    while (run_again(run)) {
        free(list.values);
        list = read_text(c->path, (Format){COMMA_UNKNOWN, c->kind->column});
    }
    bool right = list.count == c->count;
    for (size_t i = 0; i < list.count && right; i++)
        right = c->values[i] == (list.type == I64 ? (double)((int64_t *)list.values)[i]
                                                  : ((double *)list.values)[i]);
    free(list.values);
    return right;
}

static void bench_text(const TextKind *kind, size_t count) {
    TextCase c = {kind, "/tmp/kth-bench-XXXXXX", allocate(count, sizeof(double)), count};
    FILE *file = fdopen(mkstemp(c.path), "w");
    if (!file)
        fail("cannot write %s", c.path);
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        c.values[i] = (double)(int64_t)((2 * random_unit(&seed) - 1) * kind->range) / kind->divisor;
        fprintf(file, kind->format, c.values[i]);
    }
    double bytes = (double)ftello(file);
    fclose(file);
    bench_host(&(Bench){"text", kind->name, NULL, bytes, "GB/s", read_back, &c});
    unlink(c.path);
    free(c.values);
}

static void bench_ladders(size_t count) {
    static const size_t slides[][2] = {{443, 89}, {1000, 333}, {2000, 1282}, {2400, 2000}};
    static const TextKind texts[] = {{"one-digit integers", "%.0f\n", 10, 1},
                                     {"32-bit integers", "%.0f\n", 0x1p31, 1},
                                     {"two decimals", "%.2f\n", 1e4, 100},
                                     {"17 digits", "%.17g\n", 0x1p52, 3e15},
                                     {"a column of CSV", "2024-01-01,Cluj,%.2f\n", 1e4, 100, "3"}};
    bench_median(I32, RANDOM, count);
    for (size_t i = 0; i < COUNT(slides); i++)
        bench_k(I32, RANDOM, slides[i][0], slides[i][1]);
    putchar('\n');
    for (size_t i = 0; i < COUNT(texts); i++)
        bench_text(&texts[i], divide_up(count, 16));
}

static void sweep(size_t count) {
    for (size_t length = 1024; length <= 4 * count; length *= length < 1 << 18 ? 2 : 4)
        bench_median(I32, RANDOM, length);
    bench_median(I32, RANDOM, divide_up(count, 10));
    for (Pattern pattern = SORTED; pattern < PATTERNS; pattern++)
        bench_median(I32, pattern, count);
    bench_k(I32, RANDOM, count, 1);
    bench_median(F32, BELL, count);
    bench_median(F32, SPECIAL, count);
    bench_median(I64, RANDOM, count);
    bench_median(F64, BELL, count);
}

int main(int argc, char **argv) {
    bool sweeping = bench_start(argc, argv);
    (sweeping ? sweep : bench_ladders)(bench_length(1 << 26));
    return bench_finish();
}
