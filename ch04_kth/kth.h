// Chapter 4: the k-th smallest of a list, without sorting it.
// All the work is done on keys: unsigned integers that lie in the same order as the values.
#ifndef KTH_H
#define KTH_H

#include "run.h"

#include <stdio.h>
#include <string.h>

typedef enum { I32, U32, F32, I64, F64 } Type;

typedef struct {
    Type type;
    size_t count; // from 1 to 2^31 - 1
    void *values; // free() them
} List;

static inline size_t type_size(Type type) {
    return type >= I64 ? 8 : 4;
}

static inline uint64_t sign_bit(Type type) {
    return (uint64_t)1 << (8 * type_size(type) - 1);
}

// From a value to its key, as kernels/include/keys.h does it on the device. The order is
// -inf ... -0, +0 ... +inf, NaN, and all NaNs have one key.
//   unsigned  the value itself
//   signed    with the sign bit flipped, so that the negative numbers come first
//   float     the same; a negative number has all its bits flipped, since larger means lower there
static inline uint64_t key_at(const List *list, size_t i) {
    uint64_t bits = 0, sign = sign_bit(list->type), all = sign | (sign - 1);
    if (type_size(list->type) == 8)
        memcpy(&bits, (char *)list->values + 8 * i, 8);
    else
        memcpy(&bits, (char *)list->values + 4 * i, 4);
    if (list->type == U32)
        return bits;
    if (list->type == I32 || list->type == I64)
        return bits ^ sign;
    uint64_t infinity = list->type == F32 ? 0x7F800000 : 0x7FF0000000000000;
    return (bits & ~sign) > infinity ? all : bits ^ (bits & sign ? all : sign);
}

// What to find. A rank counts from 0, so it is K - 1.
typedef struct {
    size_t count;
    const uint32_t *ranks;
    uint32_t units; // the slides' Q, or 0 for the square root of the list's length
    FILE *trace;    // where a step tells of its rounds, or NULL
} Query;

// The slides' flags, which stay on the device. kernels/include/keys.h explains them.
typedef struct {
    uint64_t low, high, pivot;
    uint32_t length, rank;
} Search;

static inline Search whole_list(const List *list, uint32_t rank) {
    return (Search){0, UINT64_MAX >> (64 - 8 * type_size(list->type)), 0, list->count, rank};
}

static inline bool is_found(Search search) {
    return search.low == search.high;
}

// reference.c: sequential C
uint64_t select_reference(const List *list, size_t rank);

// host.c: the slides' design finds the key of each rank, on the device of `run`
void select_original(Run *run, const List *list, const Query *query, uint64_t *keys);

// host.c: what the later steps use too
enum { DIGIT_BITS = 11, ITEM_BYTES = 64 }; // the kernels' macros of these names
typedef struct Program Program;
Program *build_for(Run *run, Type type, size_t *group); // it lowers *group to what is allowed
void require_progress(Search before, Search after);

#endif
