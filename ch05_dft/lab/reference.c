#include "lab.h"

#include <string.h>

// The fast transform: a stage of butterflies for each bit of the index.
void walsh_hadamard_reference(const int32_t *in, size_t rows, size_t length, int32_t *out) {
    for (size_t r = 0; r < rows; r++) {
        int32_t *row = memcpy(out + r * length, in + r * length, length * sizeof *in);
        for (size_t span = 1; span < length; span *= 2) {
            for (size_t start = 0; start < length; start += 2 * span) {
                for (size_t i = start; i < start + span; i++) {
                    int32_t a = row[i], b = row[i + span];
                    row[i] = a + b;
                    row[i + span] = a - b;
                }
            }
        }
    }
}
