// Checks of the paths that a run writes to, so that an output neither destroys nor misleads.
#ifndef PATHS_H
#define PATHS_H

#include "../raw.h"

bool has_suffix(const char *path, const char *suffix); // in any letter case
// A closed stdin, stdout or stderr would hand its number to the next file that is opened.
void reserve_standard_streams(void);
void provide_pocl_cache(void);                          // before the first call of OpenCL
void output_check(const char *path, const char *input); // exits if it is `input`, or unwritable
// An output's name does not choose its format, so a name that promises another gets a notice.
typedef enum { AS_PGM, AS_SVG, AS_RAW } Written;
void check_ending(const char *path, Written format);

#endif
