// The problems of chapter 3's lab.
#include "lab.h"
#include "problem.h"

#include <stdio.h>

const char lab_function[] = "moments";

size_t lab_call(Function *host, const Problem *problem, void *result) {
    Image in = image_in(&problem->inputs[0]);
    if (host)
        ((__typeof__(moments) *)host)(device, &in, (uint32_t)problem->numbers[0], result);
    else
        moments_reference(&in, (uint32_t)problem->numbers[0], result);
    return SUMS;
}

static Problem problem_of(Image in, uint32_t threshold) {
    return (Problem){{owned_image("image", in)}, {"sums", CELL_U64, NULL, SUMS, 1}, {threshold}};
}

static void try_random(uint32_t width, uint32_t height, uint32_t threshold) {
    try_problem(problem_of(random_image(width, height, 255, width), threshold),
                "random %u x %u, threshold %u", width, height, threshold);
}

void lab_cases(void) {
    static const uint32_t sizes[][2] = {{1, 1},     {1, 70},    {70, 1},    {16, 32},
                                        {17, 33},   {255, 257}, {256, 256}, {1031, 517},
                                        {65535, 3}, {3, 65535}};
    Problem example = problem_of(
        image_of(4, 3, 255, (uint32_t[]){0, 200, 128, 0, 0, 127, 255, 0, 0, 0, 130, 140}), 128);
    example.result.values = (uint64_t[]){5, 10, 5, 22, 12, 9};
    try_problem(example, "the worked example, threshold 128");
    try_random(131, 37, 100);
    if (small)
        return;
    for (size_t i = 0; i < COUNT(sizes); i++) {
        try_random(sizes[i][0], sizes[i][1], 128);
        try_random(sizes[i][0], sizes[i][1], 0);
    }
    try_random(301, 203, 255);
    try_problem(problem_of(constant_image(90, 50, 255, 127), 128), "no foreground in 90 x 50");
    try_problem(problem_of(sierpinski_carpet(729, 729), 1), "a carpet of 729 x 729, threshold 1");
    try_random(65535, 301, 1); // the sum of x x is above 2^53, so a double would round it
    try_random(301, 65535, 1);
}

Problem lab_timed(bool on_cpu, char name[128]) {
    uint32_t side = on_cpu ? 6000 : 16000;
    snprintf(name, 128, "random %u x %u, threshold 128", side, side);
    return problem_of(random_image(side, side, 255, 1), 128);
}

void lab_modelled(void) {
    for (Scaling rows = {4, 2, 16000, 1}; grow(&rows); rows.result_bytes = last_result_bytes)
        try_random(16000, rows.size, 128);
}
