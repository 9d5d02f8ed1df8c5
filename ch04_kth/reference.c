// Selection in plain C (quickselect): split the list round a pivot, and keep the part that holds
// the rank. The pivot is picked at random, so no order of the input is slow.
#include "kth.h"

int64_t select_reference(int64_t *values, size_t count, size_t rank) {
    for (uint64_t random = 1;;) {
        random = random * 6364136223846793005u + 1;
        int64_t pivot = values[(random >> 32) * count >> 32];
        size_t less = 0, equal = 0, kept = 0;
        for (size_t i = 0; i < count; i++) {
            less += values[i] < pivot;
            equal += values[i] == pivot;
        }
        if (rank >= less && rank < less + equal)
            return pivot;
        bool keep_less = rank < less;
        for (size_t i = 0; i < count; i++) { // an `if` here would be mispredicted half the time
            int64_t value = values[kept] = values[i];
            kept += keep_less ? value < pivot : value > pivot;
        }
        rank -= keep_less ? 0 : less + equal;
        count = kept;
    }
}
