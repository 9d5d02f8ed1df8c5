// Random numbers without a state: each is a hash of its place, so any work-item, on any device, can
// make any of them at any time. The host includes this file too.
#ifndef RANDOM_H
#define RANDOM_H

#define GOLDEN 0x9E3779B9u // 2^32 over the golden ratio

// MurmurHash3's finaliser, on a variable that may also be a vector.
#define SCRAMBLE(x)                                                                                \
    ((x) ^= (x) >> 16, (x) *= 0x85EBCA6Bu, (x) ^= (x) >> 13, (x) *= 0xC2B2AE35u, (x) ^= (x) >> 16)

static inline unsigned scramble(unsigned x) {
    return SCRAMBLE(x);
}

// A window is numbered as its centre pixel in the whole cube.
static inline unsigned window_key(unsigned seed, unsigned window) {
    return scramble(scramble(seed + GOLDEN) + window);
}

static inline unsigned iteration_key(unsigned seed, unsigned iteration) {
    return scramble(scramble(seed - GOLDEN) + iteration);
}

// Uniform between -1 and 1. The odd integers lie evenly on both sides of 0.
static inline float component(unsigned of_window, unsigned of_iteration, unsigned band) {
    return (float)(int)(scramble((of_window + band * GOLDEN) ^ of_iteration) | 1) * 0x1p-31f;
}

#endif
