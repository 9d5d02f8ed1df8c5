// Reads a list of numbers, from raw binary or from text.
#ifndef NUMBERS_H
#define NUMBERS_H

#include "../ladder/values.h"

typedef enum { COMMA_DECIMAL, COMMA_THOUSANDS, COMMA_SEPARATOR, COMMA_UNKNOWN } Comma;

// What the flags say about a text.
typedef struct {
    Comma comma;   // what the comma in 1,234 is
    size_t column; // from 1; 0 takes all the numbers of the text
    bool skip_missing;
} Format;

List read_raw(const char *path, Type type, bool skip_missing);
List read_text(const char *path, Format format);

#endif
