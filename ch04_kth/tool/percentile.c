#include "percentile.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

Position position_of(long double percent, size_t count) {
    long double place = percent * (count - 1) / 100;
    if (fabsl(place - roundl(place)) <= 4 * LDBL_EPSILON * place) // a percent of 0.1 is rounded
        place = roundl(place);
    return (Position){(uint32_t)place, place - floorl(place)};
}

KeyText interpolate(Type type, uint64_t low, uint64_t high, long double fraction) {
    if (low == high)
        return key_text(type, low);
    if (type == F32 || type == F64) {
        long double value =
            (1 - fraction) * key_value(type, low) + fraction * key_value(type, high);
        return float_text(type == F32 ? (float)value : (double)value, type == F32);
    }
    // The keys of integers are as far apart as their values, so the whole part stays exact.
    long double step = fraction * (high - low), rest = step - floorl(step);
    uint64_t whole = low + (fraction == 0.5L ? (high - low) / 2 : (uint64_t)step);
    rest = fraction == 0.5L ? (long double)((high - low) % 2) / 2 : rest;
    if (rest == 0)
        return key_text(type, whole);
    if (rest != 0.5L)
        return float_text((double)(key_value(type, whole) + rest), false);
    bool is_negative = key_value(type, whole) < 0; // -3.5 is -4 and a half
    KeyText text = key_text(type, whole + is_negative), half;
    snprintf(half.chars, sizeof half.chars, "%s%.24s.5",
             is_negative && *text.chars != '-' ? "-" : "", text.chars);
    return half;
}
