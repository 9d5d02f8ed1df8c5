// Chapter 4: the reference against a sort of the values themselves, then every step against it.
#include "cases.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLED = 40009 }; // long enough that the steps which can sample it do so
enum { MOST_RANKS = 41 };

typedef struct {
    List list;
    Query query;
    const char *steps;   // the names of those that it is for, or NULL for all
    const char *says[4]; // what the trace must hold
    const char *never_says;
    uint64_t expected[MOST_RANKS];
} Case;

static const char sampling[] = "sample staged vectors";

// Each type is a build of its own, so `make test` gives the other types only to some steps. A
// simulator is too slow to sort the chunks of a long list.
static bool suits(const Step *step, const void *context) {
    const Case *c = context;
    bool is_original = step == kth_main_line;
    if (c->steps)
        return strstr(c->steps, step->name);
    if (!exhaustive && c->list.type != I32)
        return is_original || (step == ladder_fast(&kth_ladder, device) && c->list.type != U32);
    return !(small && c->list.count >= SAMPLED && is_original);
}

// Returns the trace, which is empty unless it is wanted.
static char *run_case(Run *run, const Case *c, bool wants_trace, uint64_t *keys) {
    char *text = NULL;
    size_t length;
    FILE *trace = open_memstream(&text, &length);
    Query query = c->query;
    query.trace = wants_trace ? trace : NULL;
    poison(keys, query.count * sizeof *keys);
    select_keys(run, &c->list, &query, keys);
    fclose(trace);
    return text;
}

static bool same_keys(const Case *c, const uint64_t *keys) {
    static const Cell cells[] = {CELL_I32, CELL_U32, CELL_F32, CELL_I64, CELL_F64};
    const List *list = &c->list;
    for (size_t i = 0; i < c->query.count; i++) {
        if (keys[i] == c->expected[i])
            continue;
        mismatch("K = %u: expected %s, found %s", c->query.ranks[i] + 1,
                 key_text(list->type, c->expected[i]).chars, key_text(list->type, keys[i]).chars);
        return show_grids((Grid[]){{"input", cells[list->type], list->values, list->count, 1}, {0}},
                          (Grid){0}, NULL);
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
    char *trace = run_case(&(Run){step, device}, c, true, (uint64_t[MOST_RANKS]){0});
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
    if (!run->step) {
        select_keys(run, &c->list, &c->query, c->expected);
        return true;
    }
    uint64_t keys[MOST_RANKS];
    bool compare_traces = run->kernel_path && !is_modelled() && strstr(sampling, run->step->name);
    char *trace = run_case(run, c, c->says[0] || compare_traces, keys);
    bool right = (!compare_traces || same_trace(run->step, c, trace)) && same_keys(c, keys) &&
                 says_enough(c, trace);
    free(trace);
    return right;
}

static char *save(Names names, const void *context) {
    const Case *c = context;
    const char *type = type_names[c->list.type];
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

// Frees the list.
static void use_case(TrialUse *use, const char *name, Case c) {
    use((Trial){&kth_ladder, c.list.count, attempt, save, &c, suits}, "kth: %zu %s, %s",
        c.list.count, type_names[c.list.type], name);
    free(c.list.values);
}

static void test_steps(const char *name, List list) {
    size_t n = list.count;
    uint32_t ranks[] = {n / 2, 0, n - 1, n / 3, n / 100, n - 1 - n / 7};
    use_case(try_steps, name, (Case){list, {small ? 1 : COUNT(ranks), ranks}});
}

// `sorted` has the whole list as text, in order.
static void known(const List *given, const char *sorted) {
    List list = {given->type, given->count, allocate(given->count, 8)}; // aligned for a device
    memcpy(list.values, given->values, list.count * type_size(list.type));
    uint32_t ranks[MOST_RANKS];
    char found[MOST_RANKS * sizeof(KeyText)], *end = found;
    for (uint32_t rank = 0; rank < list.count; rank++) {
        uint64_t key = select_one(new_run(NULL), &list, ranks[rank] = rank);
        end += sprintf(end, "%s%s", rank ? " " : "", key_text(list.type, key).chars);
    }
    check(strcmp(found, sorted) == 0, "reference: gives %s, not %s", found, sorted);
    use_case(try_steps, "every K of known values", (Case){list, {list.count, ranks}});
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
        wrong += select_one(new_run(NULL), &list, rank) != key_at(&sorted, rank);
    check(wrong == 0, "reference: %zu ranks differ from a sort, %s %s", wrong,
          pattern_names[pattern], type_names[type]);
    free(list.values);
    free(sorted.values);
}

static void test_units(void) {
    static const uint32_t units[] = {1, 2, 3, 100, 442, 443, INT32_MAX}, rank = 88;
    for (size_t i = 0; i < COUNT(units); i++)
        use_case(try_steps, "with --units",
                 (Case){new_list(I32, RANDOM, 443), {1, &rank, units[i]}, "original", {"round 1"}});
}

// Plants two values in turn just where take_sample looks, in kernels/include/sample.h.
static void plant_sample(const List *list, uint64_t even, uint64_t odd) {
    for (uint64_t i = 0, size = sample_size(device, list->count); i < size; i++) {
        uint32_t n = i + 1;
        n = (n ^ n >> 16) * 0x9E3779B1u;
        n = (n ^ n >> 15) * 0x9E3779B1u;
        set_bits(list, (i * list->count + ((n ^ n >> 16) * (uint64_t)list->count >> 32)) / size,
                 i % 2 ? odd : even);
    }
}

// A list must give no miss before it is tampered with.
static void test_honest_sample(List list) {
    use_case(try_steps, "an honest sample",
             (Case){list, {1, &(uint32_t){list.count / 2}}, sampling, {"sample of"}, "a miss"});
}

// With none, half or all of the sample's outliers small, the answer lies below the bounds, among
// more values than can be kept, or above the bounds.
static void test_misses(Type type) {
    uint32_t count = SAMPLED * (small ? 2 : 5), rank = count / 2;
    test_honest_sample(new_list(type, SORTED, count));
    for (uint32_t halves = small; halves <= 2u - small; halves++) {
        List list = new_list(type, SORTED, count);
        plant_sample(&list, halves > 0 ? 0 : INT32_MAX, halves > 1 ? 0 : INT32_MAX);
        use_case(try_steps, "outliers in the sample",
                 (Case){list, {1, &rank}, sampling, {"a miss"}});
    }
}

// In a list of ones and nines, the sample sees only `low` and 5. The two ranks at the ends of those
// are found, and the two just beside them are misses.
static void test_near_misses(uint32_t low) {
    test_honest_sample(new_list(I32, EQUAL, SAMPLED));
    for (uint32_t edge = 0; edge < 4; edge++) {
        List list = new_list(I32, EQUAL, SAMPLED);
        for (size_t i = 0; i < list.count; i++)
            set_bits(&list, i, i % 2 ? 1 : 9);
        plant_sample(&list, 5, low);
        uint32_t below = 0; // the ones, or all but the nines
        for (size_t i = 0; i < list.count; i++)
            below += ((int32_t *)list.values)[i] <= (edge < 2 ? 1 : 5);
        const char *says = edge == 0 || edge == 3 ? "a miss" : "answer is";
        use_case(try_steps, "K beside a bound",
                 (Case){list, {1, &(uint32_t){below - 1 + edge % 2}}, sampling, {says}});
    }
}

// A miss costs time, so no usual pattern may cause one. With so many ranks, some answers also fall
// on the bounds themselves.
static void test_no_misses(Pattern pattern) {
    List list = new_list(I32, pattern, SAMPLED);
    uint32_t ranks[MOST_RANKS];
    for (size_t i = 0; i < COUNT(ranks); i++)
        ranks[i] = i * (list.count - 1) / (COUNT(ranks) - 1);
    use_case(try_steps, pattern_names[pattern],
             (Case){list, {COUNT(ranks), ranks}, sampling, {"sample of"}, "a miss"});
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
                    sampling,
                    {"answer is 1", "K = 1 among", "K = 5 among", "answer is 9"}});
}

static void test_sampling(void) {
    if (exhaustive)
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
    use_case(try_steps, name, (Case){list, {count, ranks}, "buckets", {says}, never_says});
}

// One value in a hundred is extreme. The others lie in so many narrow clusters, far apart.
static List crowded_list(size_t count, uint64_t spread, uint64_t clusters) {
    List list = new_list(I64, RANDOM, count);
    for (size_t i = 0; i < count; i++) {
        uint64_t usual = key_at(&list, i) % spread + (i % clusters << 50);
        set_bits(&list, i, i % 100 ? usual : i % 200 ? INT64_MAX : 1ULL << 63);
    }
    return list;
}

// Most ranks are followed by their neighbour, which may lie past a run of ties, or past the bounds.
static void test_neighbours(const char *name, List list) {
    size_t n = list.count;
    uint32_t ranks[] = {n / 2 - 1, n / 2, 0, 1, n - 2, n - 1, n / 3, n / 4 - 1, n / 4};
    use_case(try_steps, name, (Case){list, {COUNT(ranks), ranks}, "neighbours", {"shares"}});
}

static void test_sharing(void) {
    for (Pattern pattern = RANDOM; pattern < PATTERNS; pattern++) {
        test_many_ranks(pattern_names[pattern], new_list(I32, pattern, 300007), "bucket",
                        pattern == SPECIAL ? NULL : "overflows"); // it has adjacent keys
        test_neighbours(pattern_names[pattern], new_list(I32, pattern, 100008));
    }
    test_neighbours("short", new_list(I32, RANDOM, 1000));
    List halves = new_list(I32, SORTED, 100008);
    for (size_t i = 0; i < halves.count; i++)
        set_bits(&halves, i, i * 4 / halves.count);
    test_neighbours("four runs of ties", halves);
    List tail = new_list(I32, RANDOM, 300007);
    for (size_t i = 0; i < tail.count; i++)
        set_bits(&tail, i, INT32_MAX / (key_at(&tail, i) / 2 + 1));
    test_many_ranks("a long tail", tail, "bucket", "overflows");
    test_many_ranks("outliers", crowded_list(100003, 1000000, 1), "bucket", "overflows");
    test_many_ranks("outliers, with ties", crowded_list(100003, 3, 1), "bucket", "overflows");
    test_many_ranks("clusters", crowded_list(100003, 1000000, 3), "overflows", NULL);
    test_many_ranks("clusters, with ties", crowded_list(100003, 3, 3), "overflows", NULL);
    if (!exhaustive)
        return;
    test_many_ranks("bell-shaped", new_list(F64, BELL, 300007), "bucket", "overflows");
    device->is_cpu = false;
    test_many_ranks("crowded, in a GPU's work-groups", crowded_list(100003, 3, 3), "overflows",
                    NULL);
    test_neighbours("in a GPU's work-groups", new_list(I32, RANDOM, 100008));
    check_reset();
}

// A CPU's work-groups have one item, which would hide a wrong scan or a missing barrier.
static void test_gpu_groups(void) {
    device->is_cpu = false;
    test_steps("in a GPU's work-groups", new_list(I32, RANDOM, 443));
    test_steps("in a GPU's work-groups", new_list(I32, RANDOM, SAMPLED));
    test_neighbours("in a GPU's work-groups", new_list(I32, RANDOM, SAMPLED));
    if (exhaustive && !small)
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

static void test_patterns(void) {
    static const size_t counts[] = {1, 2, 443, SAMPLED, 1000, 2400, 2501, 32768, 32769, 200003};
    for (Pattern pattern = RANDOM; pattern < PATTERNS; pattern++) {
        for (Type type = I32; type <= F64; type++) {
            // Most patterns differ in their order and ties, which one type of each size can show.
            bool telling = type == I32 || type == F64;
            if (small ? !telling || pattern != RANDOM
                      : !telling && pattern != RANDOM && pattern != SPECIAL)
                continue;
            for (size_t i = 0; i < (small || !exhaustive ? 4 : COUNT(counts)); i++)
                test_steps(pattern_names[pattern], new_list(type, pattern, counts[i]));
        }
    }
}

// The case of the GPU model, which it scales up to the benchmark's.
static int model_kernel(void) {
    size_t first = strcmp(checked_step(&kth_ladder)->name, "original") == 0 ? 1024 : 65536;
    for (Scaling count = {first, 4, 1 << 26, 1}; grow(&count);)
        use_case(try_steps, "which stand for 2^26",
                 (Case){new_list(I32, RANDOM, count.size), {1, &(uint32_t){count.size / 2}}});
    return check_finish();
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    if (is_modelled())
        return model_kernel();
    announce("kth", &kth_ladder);
    test_known_values();
    test_patterns();
    test_misses(I32);
    test_many_ranks("random", new_list(I32, RANDOM, 2501), "bucket", "overflows");
    test_gpu_groups();
    if (small)
        return check_finish();

    // This is no small case, since Oclgrind 21.10 miscomputes the marks of `vectors`.
    test_neighbours("random", new_list(I32, RANDOM, SAMPLED));
    test_sampling();
    test_sharing();
    test_units();
    test_modest_device();
    if (data_path("photos"))
        test_photograph();
    if (for_checker()) {
        use_case(time_steps, "random",
                 (Case){new_list(I32, RANDOM, 1 << 22), {1, &(uint32_t){1 << 21}}});
        return check_finish();
    }
    for (Pattern pattern = RANDOM; pattern < PATTERNS; pattern++) {
        test_reference_by_sorting(I32, pattern);
        test_reference_by_sorting(F64, pattern);
    }
    test_numerals();
    return check_finish();
}
