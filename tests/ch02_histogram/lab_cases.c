// The problems of chapter 2's lab.
#include "lab.h"
#include "problem.h"

#include <stdio.h>
#include <stdlib.h>

const char lab_function[] = "joint_histogram";

size_t lab_call(Function *host, const Problem *problem, void *result) {
    Image a = image_in(&problem->inputs[0]), b = image_in(&problem->inputs[1]);
    if (host)
        ((__typeof__(joint_histogram) *)host)(device, &a, &b, result);
    else
        joint_histogram_reference(&a, &b, result);
    return (size_t)BINS * BINS;
}

static Problem problem_of(Image a, Image b) {
    return (Problem){{owned_image("image a", a), owned_image("image b", b)},
                     {"counts", CELL_U32, NULL, BINS, BINS}};
}

// Two takes of one scene, with different noise. As in real pairs, few bins get most of the counts.
static Problem two_takes(uint32_t width, uint32_t height) {
    Image scene = scene_image(width / 8, height / 8, 255);
    Image a = random_image(width, height, 7, 1), b = random_image(width, height, 15, 2);
    for (size_t y = 0, i = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++, i++) {
            uint32_t grey = image_get(&scene, y / 8 * scene.width + x / 8);
            image_set(&a, i, image_get(&a, i) + grey);
            image_set(&b, i, image_get(&b, i) + 240 - grey);
        }
    }
    free(scene.pixels);
    return problem_of(a, b);
}

static void try_example(void) {
    static const uint32_t counts[BINS * BINS] = {
        [0] = 1, [2] = 2, [BINS] = 2, [BINS * BINS - 1] = 1};
    Problem problem = problem_of(image_of(3, 2, 255, (uint32_t[]){0, 3, 4, 7, 2, 255}),
                                 image_of(3, 2, 255, (uint32_t[]){8, 11, 0, 3, 1, 252}));
    problem.result.values = counts;
    try_problem(problem, "the worked example");
}

static void try_random(uint32_t width, uint32_t height) {
    try_problem(
        problem_of(random_image(width, height, 255, width), random_image(width, height, 255, 0)),
        "random %u x %u", width, height);
}

static void try_flat(uint32_t width, uint32_t height) {
    try_problem(
        problem_of(constant_image(width, height, 255, 255), constant_image(width, height, 255, 9)),
        "one bin, %u x %u", width, height);
}

void lab_cases(void) {
    static const uint32_t sizes[][2] = {{1, 1},   {15, 1},  {1, 17},     {16, 16},    {257, 1},
                                        {63, 65}, {64, 64}, {1031, 517}, {2051, 2049}};
    try_example();
    try_random(131, 37);
    try_flat(33, 19);
    if (small)
        return;
    for (size_t i = 0; i < COUNT(sizes); i++)
        try_random(sizes[i][0], sizes[i][1]);
    try_flat(2501, 2001); // which overflows counters of 8 or 16 bits
    try_problem(two_takes(640, 480), "two takes of a scene, 640 x 480");
}

Problem lab_timed(bool on_cpu, char name[128]) {
    uint32_t side = on_cpu ? 4000 : 12000;
    snprintf(name, 128, "two takes of a scene, %u x %u", side, side);
    return two_takes(side, side);
}

void lab_modelled(void) {
    for (Scaling rows = {8, 2, 12000 * 12000 / 1024.0, 1}; grow(&rows);
         rows.result_bytes = last_result_bytes)
        try_problem(two_takes(1024, rows.size), "two takes of a scene, 1024 x %zu", rows.size);
}
