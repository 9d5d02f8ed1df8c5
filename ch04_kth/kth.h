// Chapter 4: the k-th smallest of a list, without sorting it.
// All the work is done on keys: unsigned integers that lie in the same order as the values.
#ifndef KTH_H
#define KTH_H

#include "run.h"

#include <stdio.h>

typedef enum { I32, U32, F32, I64, F64 } Type;

typedef struct {
    Type type;
    size_t count; // from 1 to 2^31 - 1
    void *values; // free() them
} List;

static inline size_t type_size(Type type) {
    return type >= I64 ? 8 : 4;
}

// keys.c. The order is -inf ... -0, +0 ... +inf, NaN, and all NaNs have one key.
uint64_t key_at(const List *list, size_t i);
char *key_text(Type type, uint64_t key); // a new string, with digits that read back exactly

// numbers.c. A `column` counts from 1, and 0 takes all the numbers of the text.
typedef enum { COMMA_DECIMAL, COMMA_THOUSANDS, COMMA_SEPARATOR, COMMA_UNKNOWN } Comma;
List read_raw(const char *path, Type type);
List read_text(const char *path, Comma comma, size_t column);

// reference.c: sequential C. A rank counts from 0, so it is K - 1.
uint64_t select_reference(const List *list, size_t rank);

// kth.c: the step that `run` names finds the key of each rank
typedef struct {
    size_t count;
    const uint32_t *ranks;
    uint32_t units; // the slides' Q, or 0 for the square root of the list's length
    FILE *trace;    // where a step tells of its rounds, or NULL
} Query;
extern const Step kth_ladder[];
void select_keys(Run *run, const List *list, const Query *query, uint64_t *keys);

#endif
