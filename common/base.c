#include "base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

const char *program_name = "opencl-labs";

#define SAY(format)                                                                                \
    va_list args;                                                                                  \
    va_start(args, format);                                                                        \
    fprintf(stderr, "%s: ", program_name);                                                         \
    vfprintf(stderr, format, args);                                                                \
    fputc('\n', stderr);                                                                           \
    va_end(args)

void notice(const char *format, ...) {
    SAY(format);
}

void fail(const char *format, ...) {
    SAY(format);
    exit(1);
}

void fail_usage(const char *format, ...) {
    SAY(format);
    fprintf(stderr, "Try '%s --help'.\n", program_name);
    exit(2);
}

double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static const size_t huge_page = (size_t)2 << 20;

void *allocate(size_t count, size_t size) {
    size_t bytes = MAX(count * size, 1);
    bool huge = bytes >= 2 * huge_page;
    void *memory = NULL;
    if ((size && count > SIZE_MAX / size) || posix_memalign(&memory, huge ? huge_page : 128, bytes))
        fail("out of memory: %.0f MiB more are needed", (double)count * (double)size / (1 << 20));
#ifdef MADV_HUGEPAGE
    if (huge) // the first touch of 4 KiB pages can take longer than the kernel that fills them
        madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

void *enlarge(void *memory, size_t used, size_t bytes) {
    char *from = memory, *to = allocate(bytes, 1);
    for (size_t at = 0; at < used; at += huge_page) {
        memcpy(to + at, from + at, MIN(huge_page, used - at));
#ifdef MADV_DONTNEED
        if (used >= 2 * huge_page && used - at >= huge_page) // a whole page, to give back at once
            madvise(from + at, huge_page, MADV_DONTNEED);
#endif
    }
    free(memory);
    return to;
}

char *format_text(const char *format, ...) {
    va_list args;
    va_start(args, format);
    size_t room = (size_t)vsnprintf(NULL, 0, format, args) + 1;
    va_end(args);
    char *text = allocate(room, 1);
    va_start(args, format);
    vsnprintf(text, room, format, args);
    va_end(args);
    return text;
}
