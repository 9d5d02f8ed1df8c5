// Files as bytes. A path of "-" is stdin or stdout. An output appears whole or not at all.
#ifndef RAW_H
#define RAW_H

#include "base.h"

#include <stdio.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "raw files are read as they lie");

FILE *input_open(const char *path);
int64_t input_left(FILE *file); // the bytes still to come, or -1 where only reading tells
void input_read(FILE *file, const char *path, void *data, size_t bytes); // exactly that many
// A whole file of at most `limit` bytes, with a 0 byte after them.
void *read_all(const char *path, size_t limit, size_t *bytes);

// A stream to a hidden file beside `path`. Write to it unchecked, and do not close it.
FILE *output_open(const char *path);
// If stdout and every output were written in full, gives them their names. Otherwise exits.
void outputs_commit(void);

#endif
