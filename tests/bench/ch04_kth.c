// Chapter 4's ladder, for the median. A selection must read each value once.
#include "bench.h"
#include "kth.h"

#include <stdlib.h>

typedef struct {
    List list;
    uint64_t expected;
} Case;

static bool attempt(Run *run, void *context) {
    Case *c = context;
    uint64_t found = ~c->expected;
    select_keys(run, &c->list, 1, &(uint32_t){(c->list.count - 1) / 2}, &found);
    if (!run->step)
        c->expected = found;
    return found == c->expected;
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    size_t count = bench_size(1 << 26, 1 << 26);
    uint32_t *values = allocate(count, sizeof *values);
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++)
        values[i] = (uint32_t)random_bits(&seed);
    char *input = format_text("%zu random i32", count);
    bench_ladder(&(Bench){"kth", input, kth_ladder, 4.0 * (double)count, "GB/s", attempt,
                          &(Case){{I32, count, values}}});
    free(values);
    free(input);
    return bench_finish();
}
