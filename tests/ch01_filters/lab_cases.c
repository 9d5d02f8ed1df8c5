// The problems of chapter 1's lab.
#include "lab.h"
#include "problem.h"

#include <stdio.h>

const char lab_function[] = "convolve";

size_t lab_call(Function *host, const Problem *problem, void *result) {
    Image in = image_in(&problem->inputs[0]), out = {in.width, in.height, 255, result};
    if (host)
        ((__typeof__(convolve) *)host)(device, &in, problem->inputs[1].values, &out);
    else
        convolve_reference(&in, problem->inputs[1].values, &out);
    return image_count(&in);
}

static Problem problem_of(Image in, int32_t *weights) {
    return (Problem){{owned_image("image", in), {"weights", CELL_I32, weights, SIDE, SIDE}},
                     {"result", CELL_U8, NULL, in.width, in.height}};
}

static int32_t *constant_weights(int32_t weight) {
    int32_t *weights = allocate(SIDE, SIDE * sizeof *weights);
    for (int i = 0; i < SIDE * SIDE; i++)
        weights[i] = weight;
    return weights;
}

// From -spread to spread, and then nudged until they add up to 256, so that most results are greys.
static int32_t *random_weights(int32_t spread, uint64_t seed) {
    int32_t *weights = constant_weights(0), total = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        total += weights[i] = (int32_t)(random_bits(&seed) % (2 * spread + 1)) - spread;
    while (total != 256) {
        int32_t *weight = &weights[random_bits(&seed) % SIDE * SIDE + random_bits(&seed) % SIDE];
        int32_t step = total < 256 ? *weight < 127 : -(*weight > -128);
        *weight += step;
        total += step;
    }
    return weights;
}

static void try_example(void) {
    int32_t *weights = constant_weights(0), *centre = &weights[RADIUS * SIDE + RADIUS];
    centre[0] = 120, centre[1] = 100, centre[-SIDE] = -30;
    Problem problem = problem_of(image_of(3, 2, 255, (uint32_t[]){10, 20, 200, 0, 0, 90}), weights);
    problem.result.values = (uint8_t[]){11, 85, 148, 0, 33, 54};
    try_problem(problem, "the worked example");
}

static void try_random(uint32_t width, uint32_t height) {
    try_problem(problem_of(random_image(width, height, 255, width), random_weights(6, height)),
                "random %u x %u", width, height);
}

void lab_cases(void) {
    static const uint32_t sizes[][2] = {{1, 1},    {1, 40},   {40, 1},    {7, 8},     {15, 15},
                                        {16, 16},  {33, 9},   {64, 64},   {129, 131}, {255, 257},
                                        {2, 1501}, {1501, 2}, {1031, 517}};
    try_example();
    try_random(35, 18);
    if (small)
        return;
    for (size_t i = 0; i < COUNT(sizes); i++)
        try_random(sizes[i][0], sizes[i][1]);
    try_problem(problem_of(scene_image(301, 203, 255), random_weights(127, 1)),
                "large weights, 301 x 203");
    try_problem(problem_of(constant_image(20, 20, 255, 255), constant_weights(127)),
                "the largest sum");
    try_problem(problem_of(constant_image(20, 20, 255, 255), constant_weights(-128)),
                "the smallest sum");
    try_problem(problem_of(constant_image(20, 20, 255, 128), constant_weights(1)),
                "a half to round up");
}

Problem lab_timed(bool on_cpu, char name[128]) {
    uint32_t side = on_cpu ? 2000 : 4000;
    snprintf(name, 128, "random %u x %u", side, side);
    return problem_of(random_image(side, side, 255, 1), random_weights(6, 1));
}

void lab_modelled(void) {
    for (Scaling rows = {8, 2, 4000, 4000 / 256.0}; grow(&rows);
         rows.result_bytes = last_result_bytes)
        try_random(256, rows.size);
}
