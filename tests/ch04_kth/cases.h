// The lists of chapter 4's tests, benchmark and peers.
#ifndef CASES_H
#define CASES_H

#include "advanced.h"
#include "trial.h"

typedef enum {
    RANDOM,
    SORTED,
    REVERSED,
    ORGAN_PIPE,
    EQUAL,
    TWO_VALUED,
    PERIODIC,
    SPECIAL,
    BELL,
    FOUR_VALUED,
    PATTERNS
} Pattern;

static const char *const pattern_names[PATTERNS] = {
    "random",     "sorted",   "reversed", "organ-pipe",  "all-equal",
    "two-valued", "periodic", "special",  "bell-shaped", "four-valued"};
static const char *const type_names[] = {"i32", "u32", "f32", "i64", "f64"};

// As floats: zero, the least above it, infinity, and three NaNs, with either sign. As integers,
// these take in the smallest and the largest.
static inline uint64_t special_bits(Type type, uint64_t random) {
    uint64_t sign = sign_bit(type),
             infinity = type_size(type) == 4 ? 0x7F800000 : 0x7FF0000000000000;
    const uint64_t bits[] = {0, 1, infinity, infinity + 1, infinity | infinity >> 1, sign - 1};
    return bits[random / 2 % COUNT(bits)] | (random & 1 ? sign : 0);
}

// Round 0, as measurements lie: the sum of four random numbers.
static inline uint64_t bell_bits(Type type, uint64_t random) {
    int64_t sum = -2 * (int64_t)0xFFFF;
    for (int shift = 0; shift < 64; shift += 16)
        sum += (int64_t)(random >> shift & 0xFFFF);
    uint64_t bits = (uint64_t)sum;
    if (type == F32)
        memcpy(&bits, &(float){(float)sum / 1000}, 4);
    if (type == F64)
        memcpy(&bits, &(double){(double)sum / 1000}, 8);
    return bits;
}

// The patterns are of bits, so RANDOM floats take in NaNs of both signs. The period is a power of
// 2, which a sample at even steps would fall in with.
static inline List new_list(Type type, Pattern pattern, size_t count) {
    List list = {type, count, allocate(count, type_size(type))};
    uint64_t seed = count;
    for (size_t i = 0; i < count; i++) {
        uint64_t random = random_bits(&seed);
        const uint64_t bits[] = {
            random, i, count - i, MIN(i, count - i), 7, random & 1 ? 3 : UINT64_MAX - 2, i % 1024};
        set_bits(&list, i,
                 pattern == SPECIAL       ? special_bits(type, random)
                 : pattern == BELL        ? bell_bits(type, random)
                 : pattern == FOUR_VALUED ? random % 4
                                          : bits[pattern]);
    }
    return list;
}

static inline uint64_t select_one(Run *run, const List *list, uint32_t rank) {
    uint64_t key;
    poison(&key, sizeof key);
    select_keys(run, list, &(Query){1, &rank}, &key);
    return key;
}

void test_numerals(void);

#endif
