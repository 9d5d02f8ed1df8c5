#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BUDGET_MS = 900, SLOW_MS = 2000, MOST_REPEATS = 21, MOST_TURNS = 3, MOST_STEPS = 32 };

typedef struct {
    const Step *step; // NULL for the reference
    double compute, with_transfers;
    double spread; // of its turns' times, as a share of `compute`. It is 0 after a single turn
    double turns[MOST_TURNS];
    int turn_count;
    bool right;
} Result;

static FILE *csv;
static int wrong;
static bool sweep;

// A GPU that drives a display is reset after 0.6 to 2 s in one launch. Only NVIDIA's driver tells
// whether that is so. An explicit BENCH_SCALE takes the risk.
bool must_spare_display(void) {
    enum { KERNEL_EXEC_TIMEOUT_NV = 0x4005 };
    cl_bool has_watchdog = CL_TRUE;
    if (device->is_nvidia)
        clGetDeviceInfo(device->id, KERNEL_EXEC_TIMEOUT_NV, sizeof has_watchdog, &has_watchdog,
                        NULL);
    return !device->is_cpu && has_watchdog && !getenv("BENCH_SCALE");
}

bool bench_start(int argc, char **argv) {
    sweep = argc == 3 && strcmp(argv[2], "--sweep") == 0;
    if (argc != 2 + sweep)
        fail("usage: bench CSV_FILE [--sweep]");
    check_start(argc, argv);
    drop_profiling(device);
    if (must_spare_display())
        printf("  This GPU may drive a display, whose driver ends long launches, so the inputs are "
               "small. BENCH_SCALE=100 gives the full sizes.\n");
    csv = output_open(argv[1]);
    fprintf(csv, "command,input,variant,is_fast,device,compute_ms,with_transfers_ms,rate,unit,"
                 "vs_reference,vs_original,spread,checked\n");
    return sweep;
}

uint32_t bench_size(uint32_t on_cpu, uint32_t on_gpu) {
    const char *scale = getenv("BENCH_SCALE");
    long percent = scale ? strtol(scale, NULL, 10) : 100;
    if (percent < 1 || percent > 400)
        fail("BENCH_SCALE must be a percentage from 1 to 400");
    if (must_spare_display())
        return MAX(on_gpu / 8, 16);
    return MAX((uint64_t)(device->is_cpu ? on_cpu : on_gpu) * percent / 100, 16);
}

uint32_t bench_length(uint32_t length) {
    return bench_size(length, length) / (must_spare_display() ? 16 : 1);
}

static void take_turn(const Bench *bench, Result *result, int repeat) {
    Run *run = new_run(result->step);
    run->repeat = repeat;
    result->right &= bench->attempt(run, bench->context);
    result->compute = run->ms[COMPUTE];
    result->with_transfers = run->ms[UPLOAD] + run->ms[DOWNLOAD];
}

// The first attempt has poisoned buffers, and shows how many repeats the budget allows. A CPU's
// speed drifts, so there the variants then take turns, and the middle one of each's three times
// counts.
static void measure(const Bench *bench, Result *results, size_t count) {
    int turns = device->is_cpu && !sweep ? MOST_TURNS : 1;
    poison_buffers = true;
    for (Result *r = results; r < results + count; r++) {
        r->right = true;
        take_turn(bench, r, 0);
    }
    poison_buffers = false;
    for (int turn = 0; turn < turns; turn++) {
        for (Result *r = results; r < results + count; r++) {
            if (r->compute > (r->step && turn == 0 ? 2.5 : 1) * SLOW_MS && r->turn_count < 2)
                continue; // past that, a warm-up would change little
            double fitting = BUDGET_MS / r->compute / turns;
            take_turn(bench, r, fitting < 1 ? 0 : (int)MIN(MAX(fitting, 3), MOST_REPEATS));
            r->turns[r->turn_count++] = r->compute;
        }
    }
    for (Result *r = results; r < results + count; r++) {
        if (r->turn_count == MOST_TURNS) {
            double least = fmin(fmin(r->turns[0], r->turns[1]), r->turns[2]);
            double most = fmax(fmax(r->turns[0], r->turns[1]), r->turns[2]);
            r->compute = r->turns[0] + r->turns[1] + r->turns[2] - least - most;
            r->spread = (most - least) / r->compute;
        }
        r->with_transfers += r->compute;
    }
}

// baselines[] has the times of the reference and of `original`, or 0 for one that was not run.
static void report(const Bench *bench, Result result, const Result baselines[2]) {
    const Step *step = result.step;
    const char *name = step ? step->name : "reference";
    bool is_fast = step == ladder_fast(bench->ladder, device);
    double rate = bench->work / result.compute / 1e6;
    char versus[2][32] = {"", ""};
    for (int i = 0; i < 2; i++)
        if (baselines[i].compute > 0)
            snprintf(versus[i], sizeof versus[i], "%.2f", baselines[i].compute / result.compute);
    printf("  %-12s %-6s %11.3f %15.3f %9.2f %12s %11s %6.0f%%%s\n", name, is_fast ? "(fast)" : "",
           result.compute, result.with_transfers, rate, versus[0], versus[1], 100 * result.spread,
           result.right ? "" : "  WRONG RESULT");
    fprintf(csv, "%s,%s,%s,%s,\"%s\",%.4f,%.4f,%.3f,%s,%s,%s,%.3f,%s\n", bench->command,
            bench->input, name, is_fast ? "yes" : "no", step ? device->name : "host",
            result.compute, result.with_transfers, rate, bench->unit, versus[0], versus[1],
            result.spread, result.right ? "ok" : "wrong");
    wrong += !result.right;
}

static void print_heading(const Bench *bench) {
    printf("\n%s, %s, on %s (reference: one core of the host)\n", bench->command, bench->input,
           device->name);
    printf("  %-19s %11s %15s %9s %12s %11s %7s\n", "variant", "compute ms", "with transfers",
           bench->unit, "x reference", "x original", "spread");
}

static bool is_named(const Bench *bench, const Step *step, const char *names) {
    return !names || !*names || strstr(names, step->name) ||
           (strstr(names, "fast") && step == ladder_fast(bench->ladder, device));
}

// $BENCH_STEPS may name fewer steps still.
static void bench_variants(const Bench *bench, bool with_reference, const char *names) {
    Result results[MOST_STEPS] = {{0}}, baselines[2] = {{0}};
    size_t count = with_reference;
    FOR_EACH_STEP(step, bench->ladder)
        if (is_named(bench, step, names) && is_named(bench, step, getenv("BENCH_STEPS")))
            results[count++].step = step;
    if (count == with_reference)
        return;
    print_heading(bench);
    measure(bench, results, count);
    for (size_t i = 0; i < count && with_reference; i++)
        if (!results[i].step || results[i].step == ladder_find(bench->ladder, "original"))
            baselines[results[i].step != NULL] = results[i];
    for (size_t i = 0; i < count; i++)
        report(bench, results[i], baselines);
}

void bench_ladder(const Bench *bench) {
    bench_variants(bench, true, sweep ? "fast" : NULL);
}

void bench_steps(const Bench *bench, const char *names) {
    bench_variants(bench, false, names);
}

void bench_host(const Bench *bench) {
    Result result = {0};
    measure(bench, &result, 1);
    double rate = bench->work / result.compute / 1e6;
    printf("%s, %s, on one core of the host: %.1f ms, %.3f %s%s\n", bench->command, bench->input,
           result.compute, rate, bench->unit, result.right ? "" : "  WRONG RESULT");
    fprintf(csv, "%s,%s,,no,\"host\",%.4f,,%.3f,%s,,,%.3f,%s\n", bench->command, bench->input,
            result.compute, rate, bench->unit, result.spread, result.right ? "ok" : "wrong");
    wrong += !result.right;
}

Image noise_image(uint32_t width, uint32_t height) {
    return random_image(width, height, 255, 1);
}

static void bench_image(void (*bench)(const char *, const Image *), const char *kind, Image image) {
    char *input = format_text("%ux%u %d-bit %s", image.width, image.height,
                              8 * (int)pixel_size(&image), kind);
    bench(input, &image);
    free(input);
    free(image.pixels);
}

void bench_images(const char *kind, Image (*usual)(uint32_t width, uint32_t height),
                  void (*bench)(const char *input, const Image *image)) {
    uint32_t side = bench_size(8192, 16384);
    for (uint32_t smaller = 32; sweep && smaller < side; smaller *= 2)
        bench_image(bench, kind, usual(smaller, smaller));
    bench_image(bench, kind, usual(side, side));
    if (!sweep)
        return;
    bench_image(bench, kind, usual(side - 1, side + 1));
    bench_image(bench, kind, usual(side, divide_up(side, 10)));
    bench_image(bench, "constant", constant_image(side, side, 255, 200));
    Image sorted = image_new(side, side, 255);
    for (size_t i = 0; i < image_count(&sorted); i++)
        image_set(&sorted, i, i * 256 / image_count(&sorted));
    bench_image(bench, "sorted", sorted);
    bench_image(bench, "two-valued", random_image(side, side, 1, 1));
    bench_image(bench, "random", random_image(side, side, 65535, 1));
}

int bench_finish(void) {
    outputs_commit();
    programs_release();
    device_close(device);
    return wrong > 0;
}
