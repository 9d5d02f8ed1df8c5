// Chapter 4: the reference against a sort of the values themselves, then every step against it.
// Last, the reading of a number against the C library's.
#include "ch04_kth.h"
#include "reader.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLED = 40009 }; // long enough that the steps which can sample it do so

// Frees the list.
static void test_steps(const char *name, List list) {
    size_t n = list.count;
    uint32_t ranks[] = {n / 2, 0, n - 1, n / 3, n / 100, n - 1 - n / 7};
    Query query = {small ? 1 : COUNT(ranks), ranks};
    uint64_t expected[COUNT(ranks)], found[COUNT(ranks)];
    select_keys(new_run(NULL), &list, &query, expected);
    for (const Step *step = kth_ladder; step->name; step++) {
        if (small && n >= SAMPLED && step == kth_ladder)
            continue; // sorting so many chunks is too much for a simulator
        poison(found, sizeof found);
        select_keys(new_run(step), &list, &query, found);
        check(memcmp(expected, found, query.count * sizeof *found) == 0,
              "%s: %zu %s %s, groups of up to %zu", step->name, n, name, type_name(list.type),
              device->max_group);
    }
    free(list.values);
}

// `sorted` has the whole list as text, in order.
static void known(const List *list, const char *sorted) {
    for (uint32_t rank = 0; rank < list->count; rank++) {
        size_t length = strcspn(sorted, " ");
        const Step *step = NULL;
        do {
            char *text = key_text(list->type, select_one(new_run(step), list, rank));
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

// The order of the values themselves, without keys.
static int ascending(const void *a, const void *b, void *type) {
    if (*(Type *)type == I32)
        return (*(const int32_t *)a > *(const int32_t *)b) -
               (*(const int32_t *)a < *(const int32_t *)b);
    double x = *(const double *)a, y = *(const double *)b;
    if (isnan(x) || isnan(y))
        return !isnan(y) - !isnan(x);
    return x == y ? !signbit(x) - !signbit(y) : (x > y) - (x < y);
}

static void test_reference_by_sorting(Type type, Pattern pattern) {
    List list = new_list(type, pattern, 1009), sorted = new_list(type, pattern, 1009);
    qsort_r(sorted.values, sorted.count, type_size(type), ascending, &type);
    size_t wrong = 0;
    for (size_t rank = 0; rank < list.count; rank++)
        wrong += select_reference(&list, rank) != key_at(&sorted, rank);
    check(wrong == 0, "reference: %zu ranks differ from a sort, %s %s", wrong,
          pattern_name(pattern), type_name(type));
    free(list.values);
    free(sorted.values);
}

// Checks a step's answers, and returns its trace.
static char *traced(const Step *step, const List *list, Query query) {
    char *text = NULL;
    size_t length;
    query.trace = open_memstream(&text, &length);
    uint64_t *keys = allocate(query.count, sizeof *keys);
    select_keys(new_run(step), list, &query, keys);
    fclose(query.trace);
    size_t wrong = 0;
    for (size_t i = 0; i < query.count; i++)
        wrong += keys[i] != select_reference(list, query.ranks[i]);
    check(wrong == 0, "%s: %zu wrong keys of %zu %s, traced with Q = %u", step->name, wrong,
          list->count, type_name(list->type), query.units);
    free(keys);
    return text;
}

static void test_units(void) {
    static const uint32_t units[] = {1, 2, 3, 100, 442, 443, INT32_MAX};
    List list = new_list(I32, RANDOM, 443);
    for (size_t i = 0; i < COUNT(units); i++)
        free(traced(kth_ladder, &list, (Query){1, &(uint32_t){88}, units[i]}));
    free(list.values);
}

// Where take_sample looks, as in kernels/sample.h.
static size_t sampled_place(uint32_t i, size_t size, size_t length) {
    uint32_t n = i + 1;
    n = (n ^ n >> 16) * 0x9E3779B1u;
    n = (n ^ n >> 15) * 0x9E3779B1u;
    return (i * length + ((n ^ n >> 16) * length >> 32)) / size;
}

// The size of a step's sample, from its trace.
static size_t sample_size(const Step *step, const List *list) {
    char *text = traced(step, list, (Query){1, &(uint32_t){list->count / 2}});
    size_t size = strtoul(text + strlen("sample of"), NULL, 10);
    check(size > 0 && !strstr(text, "a miss"), "%s: an honest sample gives %s", step->name, text);
    free(text);
    return size;
}

// Plants outliers just where the sample is taken. With none, half or all of them small, the answer
// lies below the bounds, among more values than can be kept, or above the bounds.
static void test_misses(const Step *step, Type type) {
    List list = new_list(type, SORTED, (size_t)SAMPLED * (small ? 2 : 5));
    size_t size = sample_size(step, &list);
    for (uint32_t halves = small; halves <= 2u - small; halves++) {
        for (uint32_t i = 0; i < size; i++)
            set_bits(&list, sampled_place(i, size, list.count), i % 2 < halves ? 0 : INT32_MAX);
        char *text = traced(step, &list, (Query){1, &(uint32_t){list.count / 2}});
        check(strstr(text, "a miss"), "%s: a sample with %u small halves gives %s", step->name,
              halves, text);
        free(text);
    }
    free(list.values);
}

// In a list of ones and nines, the sample sees only `low` and 5. The ranks just beside those are
// misses.
static void test_near_misses(const Step *step, uint32_t low) {
    List list = new_list(I32, EQUAL, SAMPLED);
    size_t size = sample_size(step, &list);
    for (size_t i = 0; i < list.count; i++)
        set_bits(&list, i, i % 2 ? 1 : 9);
    for (uint32_t i = 0; i < size; i++)
        set_bits(&list, sampled_place(i, size, list.count), i % 2 ? low : 5);
    uint32_t ones = 0, nines = 0;
    for (size_t i = 0; i < list.count; i++) {
        ones += ((int32_t *)list.values)[i] == 1;
        nines += ((int32_t *)list.values)[i] == 9;
    }
    uint32_t ranks[] = {ones - 1, ones, SAMPLED - nines - 1, SAMPLED - nines};
    for (size_t i = 0; i < COUNT(ranks); i++) {
        char *text = traced(step, &list, (Query){1, &ranks[i]});
        check(strstr(text, i == 0 || i == 3 ? "a miss" : "answer is"), "%s: rank %u gives %s",
              step->name, ranks[i], text);
        free(text);
    }
    free(list.values);
}

// A miss costs time, so no usual pattern may cause one. With so many ranks, some answers also fall
// on the bounds themselves.
static void test_no_misses(const Step *step, Pattern pattern) {
    List list = new_list(I32, pattern, SAMPLED);
    uint32_t ranks[41];
    for (size_t i = 0; i < COUNT(ranks); i++)
        ranks[i] = i * (list.count - 1) / (COUNT(ranks) - 1);
    char *text = traced(step, &list, (Query){COUNT(ranks), ranks});
    check(strstr(text, "sample of") && !strstr(text, "a miss"),
          "%s: samples %s values without a miss", step->name, pattern_name(pattern));
    free(text);
    free(list.values);
}

// Each count of the tally ends between two ranks, and both must be judged rightly. The bounds are 1
// and 9, with five values between them.
static void test_tally_edges(const Step *step) {
    List list = new_list(I32, EQUAL, SAMPLED);
    uint32_t low = SAMPLED / 2, between = 5;
    for (size_t i = 0; i < list.count; i++)
        set_bits(&list, i, i < low ? 1 : i < low + between ? 2 + i - low : 9);
    uint32_t ranks[] = {low - 1, low, low + between - 1, low + between};
    char *text = traced(step, &list, (Query){COUNT(ranks), ranks});
    check(strstr(text, "answer is 1") && strstr(text, "K = 1 among") &&
              strstr(text, "K = 5 among") && strstr(text, "answer is 9"),
          "%s: the edges of the tally give %s", step->name, text);
    free(text);
    free(list.values);
}

static void test_sampling(void) {
    for (const Step *step = ladder_find(kth_ladder, "sample"); step->name; step++) {
        test_misses(step, I32);
        if (small)
            continue;
        test_misses(step, F64);
        test_near_misses(step, 4);
        test_near_misses(step, 5);
        test_tally_edges(step);
        for (Pattern pattern = RANDOM; pattern < PATTERNS; pattern++)
            test_no_misses(step, pattern);
    }
}

// A device with its own memory and little local memory, and a list of whole tiles.
static void test_modest_device(void) {
    device->shares_memory = false;
    device->max_local = 32768;
    test_steps("uploaded", new_list(I32, RANDOM, 1 << 20));
    check_reset();
}

static void test_photograph(void) {
    Image image = pgm_read(data_path("photos/camera.pgm"));
    List list = {U32, image_count(&image), allocate(image_count(&image), sizeof(uint32_t))};
    for (size_t i = 0; i < list.count; i++)
        ((uint32_t *)list.values)[i] = image_get(&image, i);
    test_steps("a photograph's pixels", list);
    free(image.pixels);
}

// With a decimal point, and again with a decimal comma.
static bool reads_as_strtod(char *text) {
    Numeral numeral = {0};
    double expected = strtod(text, NULL);
    bool same = scan_plain(text, &numeral) == text + strlen(text) && numeral.value == expected &&
                signbit(numeral.value) == signbit(expected);
    for (char *c = text; *c; c++)
        *c = (char)(*c == '.' ? ',' : *c);
    same = same && scan_marked(text, COMMA_DECIMAL, &numeral) == text + strlen(text) &&
           numeral.value == expected;
    if (!same)
        printf("%s reads as %a, not %a\n", text, numeral.value, expected);
    return same;
}

// Random doubles in every length, and the numbers next to halfway between two, which round worst.
static void test_numerals(void) {
    uint64_t seed = 1;
    bool right = true;
    for (int i = 0; i < 200000 && right; i++) {
        double value = ldexp(random_unit(&seed) - 0.5, (int)(random_bits(&seed) % 2100) - 1080);
        char text[64];
        snprintf(text, sizeof text, "%.*e", i % 25, value);
        right = reads_as_strtod(text);
        snprintf(text, sizeof text, "%.*Le", 16 + i % 12,
                 ((long double)value + nextafter(value, 0)) / 2);
        right &= reads_as_strtod(text);
        snprintf(text, sizeof text, "%.*f", 1 + i % 35, ldexp(random_unit(&seed), i % 64 - 20));
        right &= reads_as_strtod(text);
    }
    check(right, "fractions read as strtod() reads them");
}

int main(int argc, char **argv) {
    static const size_t counts[] = {1, 2, 443, SAMPLED, 1000, 2400, 2501, 32768, 32769, 200003};
    check_start(argc, argv);
    announce("kth", kth_ladder);
    test_known_values();
    for (Pattern pattern = RANDOM; pattern < PATTERNS; pattern++) {
        test_reference_by_sorting(I32, pattern);
        test_reference_by_sorting(F64, pattern);
        for (Type type = I32; type <= F64; type++) {
            // Most patterns differ in their order and ties, which one type of each size can show.
            bool telling = type == I32 || type == F64;
            if (small ? !telling || pattern != RANDOM
                      : !telling && pattern != RANDOM && pattern != SPECIAL)
                continue;
            for (size_t i = 0; i < (small ? 4 : COUNT(counts)); i++)
                test_steps(pattern_name(pattern), new_list(type, pattern, counts[i]));
        }
    }
    test_sampling();
    if (!small) {
        test_units();
        test_modest_device();
        test_numerals();
    }
    if (data_path("photos"))
        test_photograph();
    return check_finish();
}
