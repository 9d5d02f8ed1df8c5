// What the flags say about a text.
#ifndef FORMAT_H
#define FORMAT_H

#include "base.h"

typedef enum { COMMA_DECIMAL, COMMA_THOUSANDS, COMMA_SEPARATOR, COMMA_UNKNOWN } Comma;

typedef struct {
    Comma comma;   // what the comma in 1,234 is
    size_t column; // from 1; 0 takes all the numbers of the text
    bool skip_missing;
} Format;

#endif
