#define IN_HOOKS
#include "hooks.h"

#include <setjmp.h>

enum { MOST_HELD = 64 };
static void *memories[MOST_HELD], *files[MOST_HELD], *converters[MOST_HELD];
static jmp_buf refused;
static bool must_succeed;

// Returns whether `from` was among those held. NULL is a free place.
static bool replace(void **held, const void *from, void *to) {
    for (size_t i = 0; i < MOST_HELD; i++) {
        if (held[i] == from) {
            held[i] = to;
            return true;
        }
    }
    return false;
}

static void *note(void **held, void *thing) {
    if (!replace(held, NULL, thing))
        abort();
    return thing;
}

void noted_exit(int status) {
    if (status != 1 || must_succeed)
        abort();
    longjmp(refused, 1);
}

// A short input has no right to much memory.
int noted_memalign(void **memory, size_t alignment, size_t bytes) {
    if (bytes > 64 << 20 || posix_memalign(memory, alignment, bytes))
        abort();
    note(memories, *memory);
    return 0;
}

int noted_vasprintf(char **text, const char *format, va_list args) {
    int length = vasprintf(text, format, args);
    note(memories, *text);
    return length;
}

void noted_free(void *memory) {
    replace(memories, memory, NULL);
    free(memory);
}

FILE *noted_fopen(const char *path, const char *mode) {
    return note(files, fopen(path, mode));
}

int noted_fclose(FILE *file) {
    replace(files, file, NULL);
    return fclose(file);
}

iconv_t noted_iconv_open(const char *to, const char *from) {
    return note(converters, iconv_open(to, from));
}

int noted_iconv_close(iconv_t converter) {
    replace(converters, converter, NULL);
    return iconv_close(converter);
}

void put_file(const char *path, const void *data, size_t size) {
    remove(path); // a file that is cut and written again is forced to the disk
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file))
        abort();
}

void expect_success(void) {
    must_succeed = true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    must_succeed = false;
    if (setjmp(refused) == 0) {
        parse(data, size);
        must_succeed = true;
    }
    for (size_t i = 0; i < MOST_HELD; i++) {
        if (must_succeed && (memories[i] || files[i] || converters[i])) // a leak
            abort();
        if (files[i])
            noted_fclose(files[i]);
        if (converters[i])
            noted_iconv_close(converters[i]);
        noted_free(memories[i]);
    }
    return 0;
}
