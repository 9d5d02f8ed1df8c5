// Files as bytes. A path of "-" is stdin or stdout. An output appears whole or not at all.
#ifndef RAW_H
#define RAW_H

#include "base.h"

#include <stdio.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "raw files are read as they lie");

bool has_suffix(const char *path, const char *suffix); // in any letter case

FILE *input_open(const char *path);
int64_t input_left(FILE *file); // the bytes still to come, or -1 where only reading tells
void input_read(FILE *file, const char *path, void *data, size_t bytes); // exactly that many
// Makes a pipe seekable, by putting a temporary copy of its next `most` bytes in its place.
void input_spool(FILE *file, const char *path, int64_t most);

// A whole file of at most `limit` bytes, with a 0 byte after them.
void *read_all(const char *path, size_t limit, size_t *bytes);

// Call this before the work: it exits if `path` cannot be written or is the file `input`.
void output_check(const char *path, const char *input);
// A stream to a hidden file beside `path`. Write to it unchecked, and do not close it.
FILE *output_open(const char *path);
bool output_is_hidden(const FILE *file); // false for stdout, a pipe or a device
// If stdout and every output were written in full, gives them their names. Otherwise exits.
void outputs_commit(void);

#endif
