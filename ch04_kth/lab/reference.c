#include "lab.h"

// Each value is written, and only one that is kept moves the end on. A branch would be
// mispredicted.
size_t keep_range_reference(const int32_t *values, size_t count, int32_t low, int32_t high,
                            int32_t *kept) {
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        kept[end] = values[i];
        end += (values[i] >= low) & (values[i] <= high);
    }
    return end;
}
