// Two pieces of arithmetic that the FFTs' tables and plans need.
#ifndef ROOTS_H
#define ROOTS_H

#include "dft.h"

// exp(-2 pi i k / n), by way of doubles, which keep its last bit right.
static inline Complex unit_root(uint64_t k, uint64_t n) {
    double angle = -2 * M_PI * (double)k / (double)n;
    return (Complex){(float)cos(angle), (float)sin(angle)};
}

// Whether n has no prime factor above `largest`.
static inline bool is_smooth(size_t n, size_t largest) {
    for (size_t factor = 2; factor <= largest; factor++)
        while (n % factor == 0)
            n /= factor;
    return n == 1;
}

#endif
