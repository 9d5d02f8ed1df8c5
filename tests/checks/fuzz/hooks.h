// Stands before every file of a fuzzer. A parser refuses by exit(), which here leads back to the
// fuzzer; and what it holds is noted, to be released then.
#ifndef HOOKS_H
#define HOOKS_H

#include <iconv.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// Each fuzzer defines this. It calls abort() if a parser accepts the input with a wrong result.
void parse(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void put_file(const char *path, const void *data, size_t size);
void expect_success(void); // from here on, a refusal is a fault too

_Noreturn void noted_exit(int status);
int noted_memalign(void **memory, size_t alignment, size_t bytes);
void noted_free(void *memory);
int noted_vasprintf(char **text, const char *format, va_list args);
FILE *noted_fopen(const char *path, const char *mode);
int noted_fclose(FILE *file);
iconv_t noted_iconv_open(const char *to, const char *from);
int noted_iconv_close(iconv_t converter);

#ifndef IN_HOOKS
#define exit noted_exit
#define posix_memalign noted_memalign
#define vasprintf noted_vasprintf
#define free noted_free
#define fopen noted_fopen
#define fclose noted_fclose
#define iconv_open noted_iconv_open
#define iconv_close noted_iconv_close
#endif

#endif
