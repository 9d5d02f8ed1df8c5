// A list from raw binary.
#include "numbers.h"
#include "paths.h"

#include <math.h>

size_t count_nans(const List *list) {
    size_t nans = 0;
    for (size_t i = 0; list->type == F32 && i < list->count; i++)
        nans += isnan(((float *)list->values)[i]) != 0;
    for (size_t i = 0; list->type == F64 && i < list->count; i++)
        nans += isnan(((double *)list->values)[i]) != 0;
    return nans;
}

List read_raw(const char *path, Type type, bool skip_missing) {
    size_t bytes, size = type_size(type);
    void *values = read_all(path, MIN((uint64_t)INT32_MAX * size, PTRDIFF_MAX), &bytes);
    check_raw(path, values, bytes);
    if (bytes % size)
        fail("%s: its %zu bytes are no whole number of %zu-byte values; check --raw", path, bytes,
             size);
    List list = {type, bytes / size, values};
    size_t nans = skip_missing ? count_nans(&list) : 0;
    if (nans)
        notice("%s: missing values are left out: %zu", path, nans);
    for (size_t i = 0, kept = 0; nans && i < list.count; i++)
        if (key_at(&list, i) != last_key(type))
            memmove((char *)values + size * kept++, (char *)values + size * i, size);
    list.count -= nans;
    return list;
}
