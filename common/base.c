#define _GNU_SOURCE 1 // for vasprintf
#include "base.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

enum { HUGE_PAGE = 2 << 20 };

const char *program_name = "opencl-labs";

void notice(const char *format, ...) {
    va_list args;
    va_start(args, format);
    fprintf(stderr, "%s: ", program_name);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
}

char *format_text(const char *format, ...) {
    char *text;
    va_list args;
    va_start(args, format);
    int length = vasprintf(&text, format, args);
    va_end(args);
    if (length < 0)
        fail("out of memory");
    return text;
}

char *shell_word(const char *text) {
    int length = (int)strcspn(text, "'");
    return text[length] ? format_text("'%.*s'\\'%s", length, text, shell_word(text + length + 1))
                        : format_text("'%s'", text);
}

double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void *allocate(size_t count, size_t size) {
    size_t bytes = MAX(count * size, 1);
    bool huge = bytes >= 2 * HUGE_PAGE;
    void *memory = NULL;
    if ((size && count > SIZE_MAX / size) || posix_memalign(&memory, huge ? HUGE_PAGE : 128, bytes))
        fail("out of memory: %.0f MiB more are needed", (double)count * (double)size / (1 << 20));
#ifdef MADV_HUGEPAGE
    if (huge) // the first touch of 4 KiB pages can take longer than the kernel that fills them
        madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

void *enlarge(void *memory, size_t used, size_t bytes) {
    char *from = memory, *to = allocate(bytes, 1);
    for (size_t at = 0; at < used; at += HUGE_PAGE) {
        memcpy(to + at, from + at, MIN(HUGE_PAGE, used - at));
        if (used >= 2 * HUGE_PAGE && used - at >= HUGE_PAGE) // a whole page, to give back at once
            madvise(from + at, HUGE_PAGE, MADV_DONTNEED);
    }
    free(memory);
    return to;
}
