// Chapter 4: the reference against a sort of the values themselves, then every step against it.
// Last, the reading of a number against the C library's.
#include "cases.h"
#include "reader.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLED = 40009 }; // long enough that the steps which can sample it do so
enum { MOST_RANKS = 41 };

typedef struct {
    List list;
    Query query;
    bool (*suits)(const Step *step); // NULL for all
    const char *says[4];             // what the trace must hold
    const char *never_says;
    uint64_t expected[MOST_RANKS];
} Case;

static bool samples(const Step *step) {
    return step >= ladder_find(&kth_ladder, "sample") && step < ladder_find(&kth_ladder, "buckets");
}

static bool shares(const Step *step) {
    return step == ladder_find(&kth_ladder, "buckets");
}

static bool is_original(const Step *step) {
    return step == kth_ladder.main_line;
}

// Sorting so many chunks is too much for a simulator.
static bool suits(const Step *step, const void *context) {
    const Case *c = context;
    return (!c->suits || c->suits(step)) &&
           !(small && c->list.count >= SAMPLED && is_original(step));
}

// Returns the trace.
static char *traced(Run *run, const List *list, Query query, uint64_t *keys) {
    char *text = NULL;
    size_t length;
    query.trace = open_memstream(&text, &length);
    select_keys(run, list, &query, keys);
    fclose(query.trace);
    return text;
}

static bool show_list(const List *list) {
    static const Cell cells[] = {
        [I32] = CELL_I32, [U32] = CELL_U32, [F32] = CELL_F32, [I64] = CELL_I64, [F64] = CELL_F64};
    return show_grids((Grid[]){{"input", cells[list->type], list->values, list->count, 1}, {0}},
                      (Grid){0}, NULL);
}

static bool same_keys(const Case *c, const uint64_t *keys) {
    for (size_t i = 0; i < c->query.count; i++) {
        if (keys[i] == c->expected[i])
            continue;
        char *expected = key_text(c->list.type, c->expected[i]),
             *found = key_text(c->list.type, keys[i]);
        mismatch("K = %u: expected %s, found %s", c->query.ranks[i] + 1, expected, found);
        free(expected);
        free(found);
        return show_list(&c->list);
    }
    return true;
}

static bool says_enough(const Case *c, const char *trace) {
    for (size_t i = 0; i < COUNT(c->says) && c->says[i]; i++)
        if (!strstr(trace, c->says[i]))
            return mismatch("expected --trace to say '%s', found:\n%.400s", c->says[i], trace);
    return !c->never_says || !strstr(trace, c->never_says) ||
           mismatch("expected --trace never to say '%s', found:\n%.400s", c->never_says, trace);
}

// If `sift` does nothing, `radix` still finds the answer. So a student's kernel must also give the
// same counts as the step's own.
static bool same_trace(const Step *step, const Case *c, const char *found) {
    uint64_t keys[MOST_RANKS];
    char *trace = traced(&(Run){step, device}, &c->list, c->query, keys);
    const char *expected = trace;
    bool same = true;
    for (int line = 1; same && (*expected || *found); line++) {
        int length = (int)strcspn(expected, "\n") + (*expected != 0);
        same = strncmp(expected, found, MAX(length, 1)) == 0 ||
               mismatch("line %d of --trace:\n  expected: %.*s\n  found:    %.*s", line,
                        (int)strcspn(expected, "\n"), expected, (int)strcspn(found, "\n"), found);
        expected += length;
        found += same ? length : 0;
    }
    free(trace);
    return same;
}

static bool attempt(Run *run, void *context) {
    Case *c = context;
    uint64_t keys[MOST_RANKS];
    poison(keys, sizeof keys);
    bool compare_traces = run->kernel_path && samples(run->step);
    if (!run->step || !(c->says[0] || compare_traces)) {
        select_keys(run, &c->list, &c->query, run->step ? keys : c->expected);
        return !run->step || same_keys(c, keys);
    }
    char *trace = traced(run, &c->list, c->query, keys);
    bool right = (!compare_traces || same_trace(run->step, c, trace)) && same_keys(c, keys) &&
                 says_enough(c, trace);
    free(trace);
    return right;
}

static char *save(Names names, const void *context) {
    const Case *c = context;
    const char *type = type_name(c->list.type);
    char *path = format_text("%s.%s", names.in, type), flags[1024], *end = flags;
    fwrite(c->list.values, type_size(c->list.type), c->list.count, output_open(path));
    for (size_t i = 0; i < c->query.count; i++)
        end += sprintf(end, "%s%u", i ? "," : "--k ", c->query.ranks[i] + 1);
    if (names.step && c->query.units)
        sprintf(end, " --units %u", c->query.units);
    char *command =
        format_text("kth %s%s --raw %s %s", flags, names.step ? " --trace" : "", type, path);
    free(path);
    return command;
}

static void use_case(TrialUse *use, const char *name, Case c) {
    use((Trial){&kth_ladder, c.list.count, attempt, save, &c, suits}, "kth: %zu %s, %s",
        c.list.count, type_name(c.list.type), name);
}

// Frees the list.
static void test_steps(const char *name, List list) {
    size_t n = list.count;
    uint32_t ranks[] = {n / 2, 0, n - 1, n / 3, n / 100, n - 1 - n / 7};
    use_case(try_steps, name, (Case){list, {small ? 1 : COUNT(ranks), ranks}});
    free(list.values);
}

// `sorted` has the whole list as text, in order.
static void known(const List *list, const char *sorted) {
    uint32_t ranks[MOST_RANKS];
    for (uint32_t rank = 0; rank < list->count; rank++) {
        size_t length = strcspn(sorted, " ");
        char *text = key_text(list->type, select_reference(list, ranks[rank] = rank));
        check(strlen(text) == length && strncmp(text, sorted, length) == 0,
              "reference: K = %u gives %s, not %.*s", rank + 1, text, (int)length, sorted);
        free(text);
        sorted += length + 1;
    }
    Case c = {{list->type, list->count, allocate(list->count, 8)}, {list->count, ranks}};
    memcpy(c.list.values, list->values,
           list->count * type_size(list->type)); // aligned for a device
    use_case(try_steps, "every K of known values", c);
    free(c.list.values);
}

static void test_known_values(void) {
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
}

// The order of the values themselves, without keys.
static int ascending_i32(const void *a, const void *b) {
    int32_t x = *(const int32_t *)a, y = *(const int32_t *)b;
    return (x > y) - (x < y);
}

static int ascending_f64(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    if (isnan(x) || isnan(y))
        return !isnan(y) - !isnan(x);
    return x == y ? !signbit(x) - !signbit(y) : (x > y) - (x < y);
}

static void test_reference_by_sorting(Type type, Pattern pattern) {
    List list = new_list(type, pattern, 1009), sorted = new_list(type, pattern, 1009);
    qsort(sorted.values, sorted.count, type_size(type),
          type == I32 ? ascending_i32 : ascending_f64);
    size_t wrong = 0;
    for (size_t rank = 0; rank < list.count; rank++)
        wrong += select_reference(&list, rank) != key_at(&sorted, rank);
    check(wrong == 0, "reference: %zu ranks differ from a sort, %s %s", wrong,
          pattern_name(pattern), type_name(type));
    free(list.values);
    free(sorted.values);
}

static void test_units(void) {
    static const uint32_t units[] = {1, 2, 3, 100, 442, 443, INT32_MAX};
    List list = new_list(I32, RANDOM, 443);
    for (size_t i = 0; i < COUNT(units); i++)
        use_case(try_steps, "with --units",
                 (Case){list, {1, &(uint32_t){88}, units[i]}, is_original, {"round 1"}});
    free(list.values);
}

// Where take_sample looks, as in kernels/kth_4_sample.cl.
static size_t sampled_place(uint32_t i, size_t size, uint64_t length) {
    uint32_t n = i + 1;
    n = (n ^ n >> 16) * 0x9E3779B1u;
    n = (n ^ n >> 15) * 0x9E3779B1u;
    return (i * length + ((n ^ n >> 16) * length >> 32)) / size;
}

// The host chooses it, and the trace tells. The list must give no miss before it is tampered with.
static size_t sample_size(const List *list) {
    use_case(try_steps, "an honest sample",
             (Case){*list, {1, &(uint32_t){list->count / 2}}, samples, {"sample of"}, "a miss"});
    char *text = traced(new_run(ladder_find(&kth_ladder, "sample")), list,
                        (Query){1, &(uint32_t){0}}, &(uint64_t){0});
    size_t size = strtoul(text + strlen("sample of"), NULL, 10);
    check(size > 0, "the trace starts with the sample's size: %s", text);
    free(text);
    return size;
}

// Plants outliers just where the sample is taken. With none, half or all of them small, the answer
// lies below the bounds, among more values than can be kept, or above the bounds.
static void test_misses(Type type) {
    List list = new_list(type, SORTED, (size_t)SAMPLED * (small ? 2 : 5));
    size_t size = sample_size(&list);
    for (uint32_t halves = small; halves <= 2u - small; halves++) {
        for (uint32_t i = 0; i < size; i++)
            set_bits(&list, sampled_place(i, size, list.count), i % 2 < halves ? 0 : INT32_MAX);
        use_case(try_steps, "outliers in the sample",
                 (Case){list, {1, &(uint32_t){list.count / 2}}, samples, {"a miss"}});
    }
    free(list.values);
}

// In a list of ones and nines, the sample sees only `low` and 5. The ranks just beside those are
// misses.
static void test_near_misses(uint32_t low) {
    List list = new_list(I32, EQUAL, SAMPLED);
    size_t size = sample_size(&list);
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
    for (size_t i = 0; i < COUNT(ranks); i++)
        use_case(
            try_steps, "K beside a bound",
            (Case){list, {1, &ranks[i]}, samples, {i == 0 || i == 3 ? "a miss" : "answer is"}});
    free(list.values);
}

// A miss costs time, so no usual pattern may cause one. With so many ranks, some answers also fall
// on the bounds themselves.
static void test_no_misses(Pattern pattern) {
    List list = new_list(I32, pattern, SAMPLED);
    uint32_t ranks[MOST_RANKS];
    for (size_t i = 0; i < COUNT(ranks); i++)
        ranks[i] = i * (list.count - 1) / (COUNT(ranks) - 1);
    use_case(try_steps, pattern_name(pattern),
             (Case){list, {COUNT(ranks), ranks}, samples, {"sample of"}, "a miss"});
    free(list.values);
}

// Each count of the tally ends between two ranks, and both must be judged rightly. The bounds are 1
// and 9, with five values between them.
static void test_tally_edges(void) {
    List list = new_list(I32, EQUAL, SAMPLED);
    uint32_t low = SAMPLED / 2, between = 5;
    for (size_t i = 0; i < list.count; i++)
        set_bits(&list, i, i < low ? 1 : i < low + between ? 2 + i - low : 9);
    uint32_t ranks[] = {low - 1, low, low + between - 1, low + between};
    use_case(try_steps, "K at the edges of the tally",
             (Case){list,
                    {COUNT(ranks), ranks},
                    samples,
                    {"answer is 1", "K = 1 among", "K = 5 among", "answer is 9"}});
    free(list.values);
}

static void test_sampling(void) {
    test_misses(F64);
    test_near_misses(4);
    test_near_misses(5);
    test_tally_edges();
    for (Pattern pattern = RANDOM; pattern < PATTERNS; pattern++)
        test_no_misses(pattern);
}

// Ranks from end to end, out of order, and one of them twice.
static void test_many_ranks(const char *name, List list, const char *says, const char *never_says) {
    uint32_t ranks[MOST_RANKS];
    size_t count = small ? 4 : COUNT(ranks);
    for (size_t i = 0; i < count; i++)
        ranks[i] = i * 7 % (count - 1) * (list.count - 1) / (count - 2);
    use_case(try_steps, name, (Case){list, {count, ranks}, shares, {says}, never_says});
    free(list.values);
}

// The extremes stretch the range so far that all other values share a bucket.
static List crowded_list(size_t count, uint64_t spread) {
    List list = new_list(I64, RANDOM, count);
    for (size_t i = 0; i < count; i++)
        set_bits(&list, i, i % 100 ? key_at(&list, i) % spread : i % 200 ? INT64_MAX : 1ULL << 63);
    return list;
}

static void test_sharing(void) {
    for (Pattern pattern = RANDOM; pattern < PATTERNS; pattern++)
        test_many_ranks(pattern_name(pattern), new_list(I32, pattern, 300007), "bucket",
                        pattern == SPECIAL ? NULL : "overflows"); // it has adjacent keys
    test_many_ranks("bell-shaped", new_list(F64, BELL, 300007), "bucket", "overflows");
    test_many_ranks("crowded", crowded_list(100003, 1000000), "overflows", NULL);
    test_many_ranks("crowded, with ties", crowded_list(100003, 3), "overflows", NULL);
    device->is_cpu = false;
    test_many_ranks("crowded, in a GPU's work-groups", crowded_list(100003, 3), "overflows", NULL);
    check_reset();
}

// A CPU's work-groups have one item, which would hide a wrong scan or a missing barrier.
static void test_gpu_groups(void) {
    device->is_cpu = false;
    test_steps("in a GPU's work-groups", new_list(I32, RANDOM, 443));
    test_steps("in a GPU's work-groups", new_list(I32, RANDOM, SAMPLED));
    if (!small)
        test_steps("in a GPU's work-groups", new_list(I32, PERIODIC, 200003));
    check_reset();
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

static void test_patterns(void) {
    static const size_t counts[] = {1, 2, 443, SAMPLED, 1000, 2400, 2501, 32768, 32769, 200003};
    for (Pattern pattern = RANDOM; pattern < PATTERNS; pattern++) {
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
}

static void time_kernel(void) {
    List list = new_list(I32, RANDOM, 1 << 22);
    use_case(time_steps, "random", (Case){list, {1, &(uint32_t){list.count / 2}}});
    free(list.values);
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    announce("kth", &kth_ladder);
    test_known_values();
    test_patterns();
    test_misses(I32);
    test_many_ranks("random", new_list(I32, RANDOM, 2501), "bucket", "overflows");
    test_gpu_groups();
    if (small)
        return check_finish();

    test_sampling();
    test_sharing();
    test_units();
    test_modest_device();
    if (data_path("photos"))
        test_photograph();
    if (for_checker()) {
        time_kernel();
        return check_finish();
    }
    for (Pattern pattern = RANDOM; pattern < PATTERNS; pattern++) {
        test_reference_by_sorting(I32, pattern);
        test_reference_by_sorting(F64, pattern);
    }
    test_numerals();
    return check_finish();
}
