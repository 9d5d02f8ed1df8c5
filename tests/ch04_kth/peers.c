// Chapter 4 beside its compiled peers, for the median. peers.py has those of Python.
#include "cases.h"
#include "race.h"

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

static void race_median(Type type, Pattern pattern, size_t count) {
    list = new_list(type, pattern, count);
    char *input = format_text("the median of %zu %s values", count, pattern_names[pattern]);
    race(&(Race){type == I32 ? "select i32" : "select f32", &kth_ladder,
                 &(Image){4 * count, 1, 255, list.values}, our_median, 1, sizeof(uint32_t), input,
                 median_rank()});
    free(input);
    free(list.values);
}

int main(int argc, char **argv) {
    race_start(argc, argv);
    race_median(I32, RANDOM, 2400);
    race_median(I32, RANDOM, 1 << 26);
    race_median(F32, BELL, 1 << 26); // random bits would hold NaNs, which the peers do not order
    return race_finish();
}
