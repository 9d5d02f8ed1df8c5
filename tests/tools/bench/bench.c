#include "bench.h"

#include <stdlib.h>
#include <string.h>

enum { BUDGET_MS = 1000, MOST_REPEATS = 21 };

typedef struct {
    double compute, with_transfers;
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
    if (must_spare_display())
        printf("  This GPU may drive a display, whose driver ends long launches, so the inputs are "
               "small. BENCH_SCALE=100 gives the full sizes.\n");
    csv = output_open(argv[1]);
    fprintf(csv, "command,input,variant,is_fast,device,compute_ms,with_transfers_ms,rate,unit,"
                 "vs_reference,vs_original,checked\n");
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

// The first attempt has poisoned buffers, and shows how many repeats the budget allows.
static Result measure(const Bench *bench, const Step *step) {
    poison_buffers = true;
    Run *run = new_run(step);
    bool right = bench->attempt(run, bench->context);
    double first = run->ms[COMPUTE];
    if (first < (step ? 5 : 1) * BUDGET_MS) { // past that, a warm-up would change little
        poison_buffers = false;
        run = new_run(step);
        run->repeat = first > 2 * BUDGET_MS ? 0 : (int)MIN(MAX(BUDGET_MS / first, 3), MOST_REPEATS);
        right &= bench->attempt(run, bench->context);
    }
    return (Result){run->ms[COMPUTE], run->ms[UPLOAD] + run->ms[COMPUTE] + run->ms[DOWNLOAD],
                    right};
}

// baselines[] has the times of the reference and of `original`, or 0 for one that was not run.
static void report(const Bench *bench, const Step *step, Result result, const Result baselines[2]) {
    const char *name = step ? step->name : "reference";
    bool is_fast = step == ladder_fast(bench->ladder, device);
    double rate = bench->work / result.compute / 1e6;
    char versus[2][32] = {"", ""};
    for (int i = 0; i < 2; i++)
        if (baselines[i].compute > 0)
            snprintf(versus[i], sizeof versus[i], "%.2f", baselines[i].compute / result.compute);
    printf("  %-12s %-6s %11.3f %15.3f %9.2f %12s %11s%s\n", name, is_fast ? "(fast)" : "",
           result.compute, result.with_transfers, rate, versus[0], versus[1],
           result.right ? "" : "  WRONG RESULT");
    fprintf(csv, "%s,%s,%s,%s,\"%s\",%.4f,%.4f,%.3f,%s,%s,%s,%s\n", bench->command, bench->input,
            name, is_fast ? "yes" : "no", step ? device->name : "host", result.compute,
            result.with_transfers, rate, bench->unit, versus[0], versus[1],
            result.right ? "ok" : "wrong");
    wrong += !result.right;
}

static void print_heading(const Bench *bench) {
    printf("\n%s, %s, on %s (reference: one core of the host)\n", bench->command, bench->input,
           device->name);
    printf("  %-19s %11s %15s %9s %12s %11s\n", "variant", "compute ms", "with transfers",
           bench->unit, "x reference", "x original");
}

void bench_ladder(const Bench *bench) {
    print_heading(bench);
    const Step *original = ladder_find(bench->ladder, "original");
    Result baselines[2] = {measure(bench, NULL)};
    if (!sweep)
        baselines[1] = measure(bench, original);
    report(bench, NULL, baselines[0], baselines);
    FOR_EACH_STEP(step, bench->ladder)
        if (!sweep || step == ladder_fast(bench->ladder, device))
            report(bench, step, step == original ? baselines[1] : measure(bench, step), baselines);
}

void bench_steps(const Bench *bench, const char *names) {
    print_heading(bench);
    FOR_EACH_STEP(step, bench->ladder)
        if (!names || strstr(names, step->name) ||
            (strstr(names, "fast") && step == ladder_fast(bench->ladder, device)))
            report(bench, step, measure(bench, step), (Result[2]){{0}});
}

void bench_host(const Bench *bench) {
    Result result = measure(bench, NULL);
    double rate = bench->work / result.compute / 1e6;
    printf("%s, %s, on one core of the host: %.1f ms, %.3f %s%s\n", bench->command, bench->input,
           result.compute, rate, bench->unit, result.right ? "" : "  WRONG RESULT");
    fprintf(csv, "%s,%s,,no,\"host\",%.4f,,%.3f,%s,,,%s\n", bench->command, bench->input,
            result.compute, rate, bench->unit, result.right ? "ok" : "wrong");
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
