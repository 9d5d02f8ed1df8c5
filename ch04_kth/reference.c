// Selection in plain C (quickselect): split the list round a pivot, and keep the part that holds
// the rank. The pivot is picked at random, so no order of the input is slow.
#include "kth.h"

#include <stdlib.h>

uint64_t select_reference(const List *list, size_t rank) {
    size_t count = list->count;
    uint64_t *keys = allocate(count, sizeof *keys), random = 1;
    for (size_t i = 0; i < count; i++)
        keys[i] = key_at(list, i);

    for (;;) {
        random = random * 6364136223846793005u + 1;
        uint64_t pivot = keys[(random >> 32) * count >> 32];
        size_t less = 0, equal = 0, kept = 0;
        for (size_t i = 0; i < count; i++) {
            less += keys[i] < pivot;
            equal += keys[i] == pivot;
        }
        if (rank >= less && rank < less + equal) {
            free(keys);
            return pivot;
        }
        bool keep_less = rank < less;
        for (size_t i = 0; i < count; i++) { // an `if` here would be mispredicted half the time
            uint64_t key = keys[kept] = keys[i];
            kept += keep_less ? key < pivot : key > pivot;
        }
        rank -= keep_less ? 0 : less + equal;
        count = kept;
    }
}
