// Checks of a run's files, so that none is destroyed, and none is taken for another format.
#ifndef PATHS_H
#define PATHS_H

#include "../raw.h"

#define fail_usage(...)                                                                            \
    (notice(__VA_ARGS__), fprintf(stderr, "Try '%s --help'.\n", program_name), exit(2))

bool has_suffix(const char *path, const char *suffix); // in any letter case
// Keeps a closed stdin, stdout or stderr from the next file, and ignored signals ignored.
void keep_inheritance(void);
FILE *temporary_file(void);                             // as tmpfile(), but in $TMPDIR
void provide_pocl_cache(void);                          // before the first call of OpenCL
void output_check(const char *path, const char *input); // exits if it is `input`, or unwritable
// An output's name does not choose its format, so a name that promises another is refused.
typedef enum { AS_PGM, AS_SVG, AS_RAW } Written;
void check_ending(const char *path, Written format);
// Exits if a file that starts so is text or has a known header, and so is no raw array.
void check_raw(const char *path, const char *start, size_t bytes);

#endif
