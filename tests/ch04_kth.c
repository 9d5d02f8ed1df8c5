// Chapter 4: the reference against a sort of the values themselves, then every step against it.
#include "check.h"
#include "kth.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    RANDOM,
    SORTED,
    REVERSED,
    ORGAN_PIPE,
    EQUAL,
    TWO_VALUED,
    PERIODIC,
    PATTERNS
} Pattern;

static uint64_t pattern_bits(Pattern pattern, size_t i, size_t count, uint64_t *seed) {
    uint64_t random = random_bits(seed); // as floats, these take in NaNs of both signs
    const uint64_t bits[PATTERNS] = {
        random, i, count - i, MIN(i, count - i), 7, random & 1 ? 3 : UINT64_MAX - 2, i % 97};
    return bits[pattern];
}

static List new_list(Type type, Pattern pattern, size_t count) {
    List list = {type, count, allocate(count, type_size(type))};
    uint64_t seed = count;
    for (size_t i = 0; i < count; i++)
        memcpy((char *)list.values + i * type_size(type),
               &(uint64_t){pattern_bits(pattern, i, count, &seed)}, type_size(type));
    return list;
}

static void test_steps(const char *name, const List *list) {
    uint32_t ranks[] = {0, list->count / 3, list->count - 1};
    uint64_t expected[COUNT(ranks)], found[COUNT(ranks)];
    select_keys(new_run(NULL), list, COUNT(ranks), ranks, expected);
    for (const Step *step = kth_ladder; step->name; step++) {
        poison(found, sizeof found);
        select_keys(new_run(step), list, COUNT(ranks), ranks, found);
        check(memcmp(expected, found, sizeof found) == 0, "%s: %zu values of type %d, %s",
              step->name, list->count, list->type, name);
    }
}

// `sorted` has the whole list as text, in order.
static void known(const List *list, const char *sorted) {
    for (uint32_t rank = 0; rank < list->count; rank++) {
        size_t length = strcspn(sorted, " ");
        const Step *step = NULL;
        do {
            uint64_t key;
            select_keys(new_run(step), list, 1, &rank, &key);
            char *text = key_text(list->type, key);
            check(strlen(text) == length && strncmp(text, sorted, length) == 0,
                  "%s: K = %u gives %s, not %.*s", step ? step->name : "reference", rank + 1, text,
                  (int)length, sorted);
            free(text);
            step = step ? step + 1 : kth_ladder;
        } while (step->name);
        sorted += length + 1;
    }
}

static void test_known_values(void) {
    device->shares_memory = false; // these arrays are not aligned for a device
    known(&(List){I32, 12, (int32_t[]){2, 15, 0, 9, 40, 11, 7, 3, 14, 6, 21, 5}},
          "0 2 3 5 6 7 9 11 14 15 21 40"); // the slides' example
    known(&(List){I32, 3, (int32_t[]){INT32_MAX, -1, INT32_MIN}}, "-2147483648 -1 2147483647");
    known(&(List){U32, 2, (uint32_t[]){UINT32_MAX, 1}}, "1 4294967295");
    known(&(List){I64, 2, (int64_t[]){INT64_MAX, INT64_MIN}},
          "-9223372036854775808 9223372036854775807");
    known(&(List){F32, 8, (float[]){NAN, 0, -INFINITY, 0.1f, -NAN, -0.0f, INFINITY, -16777215}},
          "-inf -16777215 -0 0 0.1 inf nan nan");
    known(&(List){F64, 6, (double[]){-NAN, 0, 0.30000000000000004, -0.0, -1e300, INFINITY}},
          "-1e+300 -0 0 0.30000000000000004 inf nan");
    check_reset();
}

static int ascending(const void *a, const void *b) {
    int32_t x = *(const int32_t *)a, y = *(const int32_t *)b;
    return (x > y) - (x < y);
}

static void test_reference_by_sorting(Pattern pattern) {
    List list = new_list(I32, pattern, 1009), sorted = new_list(I32, pattern, 1009);
    qsort(sorted.values, sorted.count, sizeof(int32_t), ascending);
    size_t wrong = 0;
    for (size_t rank = 0; rank < list.count; rank++)
        wrong += select_reference(&list, rank) != key_at(&sorted, rank);
    check(wrong == 0, "reference: %zu ranks differ from a sort, pattern %d", wrong, pattern);
    free(list.values);
    free(sorted.values);
}

static void test_photograph(void) {
    Image image = pgm_read(data_path("photos/camera.pgm"));
    List list = {U32, image_count(&image), allocate(image_count(&image), sizeof(uint32_t))};
    for (size_t i = 0; i < list.count; i++)
        ((uint32_t *)list.values)[i] = image_get(&image, i);
    test_steps("a photograph's pixels", &list);
    free(list.values);
    free(image.pixels);
}

int main(int argc, char **argv) {
    static const char *const names[PATTERNS] = {"random", "sorted",     "reversed", "organ pipe",
                                                "equal",  "two-valued", "periodic"};
    static const size_t counts[] = {1, 2, 443, 1000, 2400, 2501, 65536, 200003};
    check_start(argc, argv);
    announce("kth", kth_ladder);
    test_known_values();
    for (Pattern pattern = RANDOM; pattern < PATTERNS; pattern++) {
        test_reference_by_sorting(pattern);
        for (Type type = I32; type <= F64; type++) {
            // The patterns differ in their order and ties, which one type of each size can show.
            if (pattern != RANDOM && (small || (type != I32 && type != F64)))
                continue;
            for (size_t i = 0; i < (small ? 3 : COUNT(counts)); i++) {
                List list = new_list(type, pattern, counts[i]);
                test_steps(names[pattern], &list);
                free(list.values);
            }
        }
    }
    if (data_path("photos"))
        test_photograph();
    return check_finish();
}
