// Reads a list of numbers, from raw binary or from text.
#ifndef NUMBERS_H
#define NUMBERS_H

#include "../ladder/values.h"

typedef enum { COMMA_DECIMAL, COMMA_THOUSANDS, COMMA_SEPARATOR, COMMA_UNKNOWN } Comma;

// What the flags say about a text.
typedef struct {
    Comma comma;        // what the comma in 1,234 is
    const char *column; // a number from 1 or a heading's text; NULL takes all the numbers
    bool skip_missing;
    bool is_one_list; // all the numbers are wanted, even if they stand in a table
} Format;

List read_raw(const char *path, Type type, bool skip_missing);
List read_text(const char *path, Format format);
size_t count_nans(const List *list);

#endif
