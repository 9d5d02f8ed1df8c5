// Messages and memory. These are short-lived programs: what cannot go on says why and exits.
#ifndef BASE_H
#define BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#if __FINITE_MATH_ONLY__
#error "these programs must tell NaN and infinity: build without -ffast-math and -Ofast"
#endif

#define PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

extern const char *program_name; // starts every message

PRINTF(1) void notice(const char *format, ...);
#define fail(...) (notice(__VA_ARGS__), exit(1)) // for bad input, or a failure of the device
double now_ms(void);                             // a stopwatch: only differences have a meaning

// Never NULL, not cleared, and aligned so that a CPU device can use it in place. Give it to free().
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
// Moves the `used` bytes of such memory to a larger one, without ever holding them twice.
__attribute__((returns_nonnull)) void *enlarge(void *memory, size_t used, size_t bytes);
PRINTF(1) char *format_text(const char *format, ...); // a new string
char *shell_word(const char *text);                   // a new string that a shell reads as `text`

static inline size_t divide_up(size_t n, size_t divisor) {
    return (n + divisor - 1) / divisor;
}

static inline size_t round_up(size_t n, size_t multiple) {
    return divide_up(n, multiple) * multiple;
}

#endif
