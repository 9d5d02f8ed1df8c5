// The problems of chapter 4's lab.
#include "lab.h"
#include "problem.h"

#include <stdio.h>

const char lab_function[] = "keep_range";

size_t lab_call(Function *host, const Problem *problem, void *result) {
    const Grid *list = &problem->inputs[0];
    int32_t low = (int32_t)problem->numbers[0], high = (int32_t)problem->numbers[1];
    return host ? ((__typeof__(keep_range) *)host)(device, list->values, list->width, low, high,
                                                   result)
                : keep_range_reference(list->values, list->width, low, high, result);
}

static Problem problem_of(int32_t *values, size_t count, int32_t low, int32_t high) {
    return (Problem){
        {{"list", CELL_I32, values, count, 1}}, {"kept", CELL_I32, NULL, count, 1}, {low, high}};
}

// From -999 to 999.
static Problem random_problem(size_t count, int32_t low, int32_t high) {
    int32_t *values = allocate(count, sizeof *values);
    uint64_t seed = count;
    for (size_t i = 0; i < count; i++)
        values[i] = (int32_t)(random_bits(&seed) % 1999) - 999;
    return problem_of(values, count, low, high);
}

static void try_random(size_t count, int32_t low, int32_t high) {
    try_problem(random_problem(count, low, high), "%zu random values, from %d to %d", count, low,
                high);
}

static void try_extremes(int32_t low, int32_t high) {
    static const int32_t values[] = {INT32_MAX, -1, INT32_MIN, 0, INT32_MAX - 1, 1, INT32_MIN + 1};
    try_problem(problem_of(copy_of(values, sizeof values), COUNT(values), low, high),
                "extreme values, from %d to %d", low, high);
}

// Most work-groups keep all of their values or none.
static void try_sorted(size_t count, int32_t low, int32_t high) {
    int32_t *values = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = (int32_t)i;
    try_problem(problem_of(values, count, low, high), "0 to %zu in order, from %d to %d", count - 1,
                low, high);
}

void lab_cases(void) {
    static const size_t counts[] = {1, 2, 17, 255, 256, 257, 1024, 4096, 4097, 65537, 1100003};
    static const int32_t values[] = {7, -2, 3, 9, 3, 0, 5, 8};
    Problem example = problem_of(copy_of(values, sizeof values), COUNT(values), 3, 7);
    example.result.values = (int32_t[COUNT(values)]){7, 3, 3, 5};
    try_problem(example, "the worked example, from 3 to 7");
    try_random(small ? 1100 : 5000, -500, 500);
    if (small)
        return;
    for (size_t i = 0; i < COUNT(counts); i++) {
        try_random(counts[i], -500, 500);
        try_random(counts[i], -999, 999);
    }
    try_random(300, 1000, 2000);
    try_random(300, 5, -5);
    try_random(100000, 7, 7);
    try_extremes(INT32_MIN, INT32_MAX);
    try_extremes(INT32_MIN + 1, 0);
    try_extremes(INT32_MAX, INT32_MAX);
    try_sorted(100000, 40000, 60000);
    try_sorted(100000, 99999, 99999);
}

Problem lab_timed(bool on_cpu, char name[128]) {
    size_t count = on_cpu ? 8000000 : 64000000;
    snprintf(name, 128, "%zu random values, from -500 to 500", count);
    return random_problem(count, -500, 500);
}

void lab_modelled(void) {
    for (Scaling count = {1024, 2, 64e6, 1}; grow(&count); count.result_bytes = last_result_bytes)
        try_random(count.size, -500, 500);
}
