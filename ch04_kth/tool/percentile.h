// Percentiles, by linear interpolation between two ranks. That is the default of NumPy and R.
#ifndef PERCENTILE_H
#define PERCENTILE_H

#include "../ladder/values.h"

typedef struct {
    uint32_t rank;        // from 0
    long double fraction; // of the way on to the next rank
} Position;
Position position_of(long double percent, size_t count);

// The value that lies that fraction of the way from one key's to another's.
KeyText interpolate(Type type, uint64_t low, uint64_t high, long double fraction);

#endif
