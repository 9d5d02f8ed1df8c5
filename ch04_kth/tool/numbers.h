// Reads a list of numbers, from raw binary or from text.
#ifndef NUMBERS_H
#define NUMBERS_H

#include "comma.h"
#include "kth.h"

List read_raw(const char *path, Type type);
// A `column` counts from 1, and 0 takes all the numbers of the text.
List read_text(const char *path, Comma comma, size_t column);

#endif
