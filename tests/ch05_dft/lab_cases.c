// The problems of chapter 5's lab.
#include "lab.h"
#include "problem.h"

#include <stdio.h>

enum { MOST = 1 << 18 };

const char lab_function[] = "walsh_hadamard";

size_t lab_call(Function *host, const Problem *problem, void *result) {
    const Grid *in = &problem->inputs[0];
    if (host)
        ((__typeof__(walsh_hadamard) *)host)(device, in->values, in->height, in->width, result);
    else
        walsh_hadamard_reference(in->values, in->height, in->width, result);
    return in->width * in->height;
}

static Problem problem_of(int32_t *values, size_t rows, size_t length) {
    return (Problem){{{"rows", CELL_I32, values, length, rows}},
                     {"transforms", CELL_I32, NULL, length, rows}};
}

static Problem random_problem(size_t rows, size_t length, int32_t low, int32_t high) {
    int32_t *values = allocate(rows * length, sizeof *values);
    uint64_t seed = rows;
    for (size_t i = 0; i < rows * length; i++)
        values[i] = low + (int32_t)(random_bits(&seed) % (high - low + 1));
    return problem_of(values, rows, length);
}

// Short rows have small values, which are easy to add up by hand.
static void try_random(size_t rows, size_t length) {
    int32_t most = length <= 16 ? 9 : MOST;
    try_problem(random_problem(rows, length, -most, most), "random, rows %zu, length %zu", rows,
                length);
}

void lab_cases(void) {
    static const int32_t values[] = {1, 0, 0, 0, 3, 1, -2, 5};
    Problem example = problem_of(copy_of(values, sizeof values), 2, 4);
    example.result.values = (int32_t[]){1, 1, 1, 1, 7, -5, 1, 9};
    try_problem(example, "the worked example");
    try_random(3, 64);
    try_random(1, 1024);
    if (small)
        return;
    for (size_t length = 1; length <= 4096; length *= 2) {
        try_random(1, length);
        try_random(20000 / length + 3, length);
    }
    try_random(70001, 2);
    try_problem(random_problem(2, 4096, MOST - 1, MOST),
                "the largest sums, which a float would round");
    try_problem(random_problem(2, 4096, -MOST, -MOST), "the smallest sum");
}

Problem lab_timed(bool on_cpu, char name[128]) {
    size_t rows = on_cpu ? 2000 : 16000;
    snprintf(name, 128, "%zu random rows of 4096", rows);
    return random_problem(rows, 4096, -MOST, MOST);
}

void lab_modelled(void) {
    for (Scaling rows = {1, 2, 16000, 1}; grow(&rows); rows.result_bytes = last_result_bytes)
        try_random(rows.size, 4096);
}
