// Reads a list of numbers, from raw binary or from text.
#ifndef NUMBERS_H
#define NUMBERS_H

#include "format.h"
#include "kth.h"

List read_raw(const char *path, Type type, bool skip_missing);
List read_text(const char *path, Format format);

#endif
