// What a chapter's lab_cases.c gives the lab runner: the problems, and how to call a host on one.
#ifndef PROBLEM_H
#define PROBLEM_H

#include "growth.h"
#include "harness.h"

typedef struct Problem {
    Grid inputs[3];     // ends with {0}. The runner frees their values
    Grid result;        // its shape. For the statement's worked example, also its values
    int64_t numbers[2]; // the function's other arguments
    // Whether another value than the reference's will do at place i. NULL if none will.
    bool (*allows)(const struct Problem *problem, const void *expected, const void *found,
                   size_t i);
} Problem;

typedef void Function(void); // lab.h has its true type

// Each chapter defines these five.
extern const char lab_function[]; // its name
// Calls a host, or for NULL the reference. Returns how many values of `result` it has made.
size_t lab_call(Function *host, const Problem *problem, void *result);
void lab_cases(void); // hands each problem to try_problem(), with `small` only the quick ones
Problem lab_timed(bool on_cpu, char name[128]);
// Hands try_problem() the growing sizes that stand for a GPU's timed problem.
void lab_modelled(void);

PRINTF(2) void try_problem(Problem problem, const char *name, ...);
extern size_t last_result_bytes; // of the latest problem

void *copy_of(const void *values, size_t bytes);

static inline Image image_in(const Grid *grid) {
    return (Image){grid->width, grid->height, 255, (void *)grid->values};
}

static inline Grid owned_image(const char *title, Image image) {
    return image_grid(title, &image);
}

#endif
