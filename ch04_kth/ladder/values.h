// Lists of any of the five types. The ladder works on keys: unsigned integers that lie in the same
// order as the values.
#ifndef VALUES_H
#define VALUES_H

#include "base.h"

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

static inline uint64_t last_key(Type type) {
    return 2 * sign_bit(type) - 1;
}

static inline void set_bits(const List *list, size_t i, uint64_t bits) {
    if (type_size(list->type) == 4)
        ((uint32_t *)list->values)[i] = (uint32_t)bits;
    else
        ((uint64_t *)list->values)[i] = bits;
}

// From a value to its key, as kernels/include/keys.h does it on the device. The order is
// -inf ... -0, +0 ... +inf, NaN, and all NaNs have one key.
//   unsigned  the value itself
//   signed    with the sign bit flipped, so that the negative numbers come first
//   float     the same; a negative number has all its bits flipped, since larger means lower there
static inline uint64_t key_at(const List *list, size_t i) {
    uint64_t bits = 0, sign = sign_bit(list->type), all = last_key(list->type);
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

// A new list of I32 or I64 in the same order, for the reference and `original`, which compare plain
// integers. Each is the value's key minus sign_bit(), so signed integers stay as they are.
List as_integers(const List *list, Type type);

typedef struct {
    char chars[32];
} KeyText;
KeyText key_text(Type type, uint64_t key); // the key's value, in digits that read back exactly
KeyText float_text(double value, bool single);
long double key_value(Type type, uint64_t key);

#endif
