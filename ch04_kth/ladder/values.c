#include "values.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

List as_integers(const List *list, Type type) {
    List integers = {type, list->count, allocate(list->count, type_size(type))};
    for (size_t i = 0; i < integers.count; i++)
        set_bits(&integers, i, key_at(list, i) - sign_bit(list->type));
    return integers;
}

KeyText float_text(double value, bool single) {
    KeyText text = {"nan"};
    for (int digits = single ? 6 : 15; !isnan(value); digits++) {
        snprintf(text.chars, sizeof text.chars, "%.*g", digits, value);
        if ((single ? strtof(text.chars, NULL) : strtod(text.chars, NULL)) == value)
            break;
    }
    return text;
}

long double key_value(Type type, uint64_t key) {
    uint64_t sign = sign_bit(type);
    union {
        uint64_t bits;
        float f32;
        double f64;
    } value = {key & sign ? key ^ sign : ~key};
    if (type == F32 || type == F64)
        return type == F32 ? value.f32 : value.f64;
    return (int64_t)(type == U32 ? key : key - sign);
}

KeyText key_text(Type type, uint64_t key) {
    if (type == F32 || type == F64)
        return float_text((double)key_value(type, key), type == F32);
    uint64_t sign = sign_bit(type);
    KeyText text;
    snprintf(text.chars, sizeof text.chars, "%lld", (long long)(type == U32 ? key : key - sign));
    return text;
}
