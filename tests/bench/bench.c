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

void bench_start(int argc, char **argv) {
    if (argc != 2)
        fail("expected the name of a CSV file to write");
    check_start(argc, argv);
    csv = output_open(argv[1]);
    fprintf(csv, "command,input,variant,is_fast,device,compute_ms,with_transfers_ms,rate,unit,"
                 "vs_reference,vs_original,checked\n");
}

uint32_t bench_size(uint32_t on_cpu, uint32_t on_gpu) {
    const char *scale = getenv("BENCH_SCALE");
    long percent = scale ? strtol(scale, NULL, 10) : 100;
    if (percent < 1 || percent > 400)
        fail("BENCH_SCALE must be a percentage from 1 to 400");
    return MAX((device->is_cpu ? on_cpu : on_gpu) * percent / 100, 16);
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

static void report(const Bench *bench, const Step *step, Result result, const Result baselines[2]) {
    const char *name = step ? step->name : "reference";
    bool is_fast = step == ladder_fast(bench->ladder, device);
    double rate = bench->work / result.compute / 1e6;
    double vs_reference = baselines[0].compute / result.compute;
    double vs_original = baselines[1].compute / result.compute;
    printf("  %-12s %-6s %11.3f %15.3f %9.2f %12.2f %11.2f%s\n", name, is_fast ? "(fast)" : "",
           result.compute, result.with_transfers, rate, vs_reference, vs_original,
           result.right ? "" : "  WRONG RESULT");
    fprintf(csv, "%s,%s,%s,%s,\"%s\",%.4f,%.4f,%.3f,%s,%.3f,%.3f,%s\n", bench->command,
            bench->input, name, is_fast ? "yes" : "no", step ? device->name : "host",
            result.compute, result.with_transfers, rate, bench->unit, vs_reference, vs_original,
            result.right ? "ok" : "wrong");
    wrong += !result.right;
}

void bench_ladder(const Bench *bench) {
    printf("\n%s, %s, on %s (reference: one core of the host)\n", bench->command, bench->input,
           device->name);
    printf("  %-19s %11s %15s %9s %12s %11s\n", "variant", "compute ms", "with transfers",
           bench->unit, "x reference", "x original");
    const Step *original = ladder_find(bench->ladder, "original");
    Result baselines[2] = {measure(bench, NULL)};
    baselines[1] = measure(bench, original);
    report(bench, NULL, baselines[0], baselines);
    for (const Step *step = bench->ladder; step->name; step++)
        report(bench, step, step == original ? baselines[1] : measure(bench, step), baselines);
}

int bench_finish(void) {
    outputs_commit();
    device_close(device);
    return wrong > 0;
}
