// Chapter 4 beside its compiled peers. peers.py has those of Python.
#include "cases.h"
#include "compare.h"

#include <stdlib.h>

static List list;

static uint32_t median_rank(void) {
    return (list.count - 1) / 2;
}

static void our_median(Run *run, const Image *bytes, void *out) {
    (void)bytes;
    KeyText text = key_text(list.type, select_one(run, &list, median_rank()));
    if (list.type == I32)
        *(int32_t *)out = (int32_t)strtol(text.chars, NULL, 10);
    else
        *(float *)out = strtof(text.chars, NULL);
}

static void compare_median(Type type, Pattern pattern, size_t count) {
    list = new_list(type, pattern, count);
    char *input = format_text("the median of %zu %s values", count, pattern_names[pattern]);
    compare(&(Comparison){type == I32 ? "select i32" : "select f32", &kth_ladder,
                          &(Image){4 * count, 1, 255, list.values}, our_median, 1, sizeof(uint32_t),
                          input, median_rank()});
    free(input);
    free(list.values);
}

static uint32_t ranks[1024];
static Query query = {0, ranks};

// The reference would take a second for each rank, so `radix` stands in for it.
static void our_ranks(Run *run, const Image *bytes, void *out) {
    (void)bytes;
    uint64_t keys[COUNT(ranks)];
    run->step = run->step ? fast_step(device, &query) : ladder_find(&kth_ladder, "radix");
    run->device = device;
    select_keys(run, &list, &query, keys);
    for (size_t i = 0; i < query.count; i++)
        ((uint32_t *)out)[i] = (uint32_t)(keys[i] ^ sign_bit(I32));
}

static void compare_ranks(size_t count, size_t wanted) {
    list = new_list(I32, RANDOM, count);
    for (query.count = 0; query.count < wanted; query.count++)
        ranks[query.count] = count * (query.count + 1) / (wanted + 1);
    char *input = format_text("%zu ranks of %zu random values", wanted, count);
    compare(&(Comparison){"ranks i32", &kth_ladder, &(Image){4 * count, 1, 255, list.values},
                          our_ranks, wanted, sizeof(uint32_t), input, .ranks = ranks});
    free(input);
    free(list.values);
}

int main(int argc, char **argv) {
    compare_start(argc, argv);
    compare_median(I32, RANDOM, 2400);
    compare_median(I32, RANDOM, 1 << 26);
    compare_median(F32, BELL, 1 << 26); // random bits would hold NaNs, which the peers do not order
    if (!device->is_cpu) {              // for CUB. A CPU's sort is NumPy's, in peers.py
        compare_ranks(1 << 26, 99);
        compare_ranks(1 << 26, COUNT(ranks));
    }
    return compare_finish();
}
