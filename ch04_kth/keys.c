// From values to keys and back. kernels/keys.h does the same on the device.
//   unsigned  the value itself
//   signed    with the sign bit flipped, so that the negative numbers come first
//   float     the same; a negative number has all its bits flipped, since larger means lower there
#include "kth.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint64_t sign_bit(Type type) {
    return (uint64_t)1 << (8 * type_size(type) - 1);
}

uint64_t key_at(const List *list, size_t i) {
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

static char *float_text(double value, bool single) {
    if (isnan(value))
        return format_text("nan");
    for (int digits = single ? 6 : 15;; digits++) {
        char *text = format_text("%.*g", digits, value);
        if ((single ? strtof(text, NULL) : strtod(text, NULL)) == value)
            return text;
        free(text);
    }
}

char *key_text(Type type, uint64_t key) {
    uint64_t sign = sign_bit(type);
    union {
        uint64_t bits;
        int32_t i32;
        int64_t i64;
        float f32;
        double f64;
    } value = {key ^ sign};
    if (type == U32)
        return format_text("%u", (uint32_t)key);
    if (type == I32 || type == I64)
        return format_text("%lld", (long long)(type == I32 ? value.i32 : value.i64));
    if (!(key & sign))
        value.bits = ~key;
    return float_text(type == F32 ? value.f32 : value.f64, type == F32);
}
