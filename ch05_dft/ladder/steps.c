// The main line: the launches that each step adds for one axis, and then the table of the steps.
#include "hosts.h"

#include <stdio.h>

static void original_rows(Job *job, Axis axis) {
    add_items(job, step_kernel(job, "DFT"), ping_pong(axis.data, false), axis.points, 1,
              ARGS(ARG(axis.points), ARG(axis.length), ARG(axis.sign), ARG(axis.scale)));
}

static void plain_transpose(Job *job, Axis axis) {
    add_items(job, file_kernel(job, "dft_1_original.cl", "transpose"), ping_pong(axis.data, false),
              axis.points, 1, ARGS(ARG(axis.points), ARG(axis.length)));
}

static void table_rows(Job *job, Axis axis) {
    cl_mem roots = roots_table(job, axis.length);
    add_items(
        job, step_kernel(job, "sum"), ping_pong(axis.data, false), axis.points, 1,
        ARGS(ARG(axis.points), ARG(axis.length), ARG(roots), ARG(axis.sign), ARG(axis.scale)));
}

// A launch for each stage. Only the last one scales its results.
static void stockham_rows(Job *job, Axis axis) {
    cl_kernel kernel = file_kernel(job, "dft_3_stockham.cl", "radix2");
    cl_mem roots = roots_table(job, axis.length);
    for (cl_uint done = 1; done < axis.length; done *= 2) {
        cl_float scale = done * 2 == axis.length ? axis.scale : 1;
        add_items(job, kernel, ping_pong(axis.data, false), axis.points / 2, 1,
                  ARGS(ARG(axis.points), ARG(axis.length), ARG(done), ARG(roots), ARG(axis.sign),
                       ARG(scale)));
    }
}

static void tiled_transpose(Job *job, Axis axis) {
    cl_kernel kernel = file_kernel(job, "dft_4_tiled.cl", "transpose_tiles");
    size_t tiles = divide_up(axis.length, 32) * divide_up(axis.points / axis.length, 32);
    size_t group = group_for(job, kernel, 256);
    add_launch(job, kernel, ping_pong(axis.data, false), tiles * group, 1, group,
               ARGS(ARG(axis.points), ARG(axis.length)));
}

// Each radix makes stages for as long as it divides what is left. Its kernel is named after it, as
// in mixed16. `more` is a last argument for the kernels, or {0}.
static void add_stages(Job *job, Axis axis, const char *file, const char *prefix, Arg more) {
    static const cl_uint radices[] = {13, 11, 7, 5, 3, 16, 8, 4, 2};
    cl_mem roots = roots_table(job, axis.length);
    for (cl_uint i = 0, done = 1; i < COUNT(radices); i++) {
        for (cl_uint radix = radices[i]; axis.length / done % radix == 0; done *= radix) {
            char name[32];
            snprintf(name, sizeof name, "%s%u", prefix, radix);
            cl_float scale = done * radix == axis.length ? axis.scale : 1;
            add_items(job, file_kernel(job, file, name), ping_pong(axis.data, false),
                      axis.points / radix, 1,
                      ARGS(ARG(axis.points), ARG(axis.length), ARG(done), ARG(roots),
                           ARG(axis.sign), ARG(scale), more));
        }
    }
}

static void mixed_rows(Job *job, Axis axis) {
    add_stages(job, axis, "dft_5_mixed.cl", "mixed", (Arg){0});
}

static void strided_lines(Job *job, Axis axis) {
    add_stages(job, axis, "dft_6_strided.cl", "strided", ARG(axis.stride));
}

// A work-group takes up to 16 columns, or enough rows to keep its items busy. A line that is too
// long for local memory gets the stages of `strided`.
static void fused_lines(Job *job, Axis axis) {
    size_t line_bytes = (axis.length | 1) * sizeof(Complex);
    size_t room = MIN(job->device->max_local - 64, 40 << 10); // a driver may need a few bytes
    if (line_bytes > room) {
        strided_lines(job, axis);
        return;
    }
    cl_uint lines = axis.points / axis.length, count = 1;
    while (2 * count * line_bytes <= room &&
           (count * axis.length < 1024 || (axis.stride > 1 && count < 16)))
        count *= 2;
    Stages stages = list_stages(axis.length);
    cl_mem radices = radices_table(job, &stages), order = order_table(job, &stages);
    cl_mem roots = roots_table(job, axis.length);
    Arg tile = {count * line_bytes, NULL}; // no value: local memory
    cl_kernel kernel = step_kernel(job, "fused");
    size_t group = group_for(job, kernel, 256);
    add_launch(job, kernel, ping_pong(axis.data, true), divide_up(lines, count) * group, 1, group,
               ARGS(ARG(lines), ARG(axis.length), ARG(axis.stride), ARG(count), ARG(radices),
                    ARG(roots), ARG(order), tile, ARG(axis.sign), ARG(axis.scale)));
}

// clang-format off
const Step dft_main_line[] = {
    {"original", "dft_1_original.cl", "the slides' direct sum, one work-item a bin, with transposes",
     0, &(Plan){whole_transform, original_rows, 0, plain_transpose}, .groups = {1}},
    {"rowwise", "dft_1_original.cl", "their JOCL listing: one call a row, transposes on the host",
     0, &(Plan){row_by_row}, .groups = {1}},
    {"table", "dft_2_table.cl", "a lookup table of roots, indexed by kn mod N, mends the accuracy",
     0, &(Plan){whole_transform, table_rows, 0, plain_transpose}, .groups = {1}},
    {"stockham", "dft_3_stockham.cl", "an FFT of radix 2, one launch a stage",
     0, &(Plan){whole_transform, stockham_rows, 2, plain_transpose}, .groups = {1}},
    {"tiled", "dft_4_tiled.cl", "coalesced transposes, through a padded tile of local memory",
     0, &(Plan){whole_transform, stockham_rows, 2, tiled_transpose}, .groups = {1}},
    {"mixed", "dft_5_mixed.cl", "a mixed-radix FFT, with butterflies of up to 16 points in registers",
     0, &(Plan){whole_transform, mixed_rows, 13, tiled_transpose}, .groups = {1}},
    {"strided", "dft_6_strided.cl", "columns are transformed where they lie, with coalesced access and no transposes",
     0, &(Plan){whole_transform, strided_lines, 13}, .groups = {1}},
    {"fused", "dft_7_fused.cl", "kernel fusion: all stages in local memory, so one pass through memory for an axis",
     0, &(Plan){whole_transform, fused_lines, 13}, .groups = {1}},
    {0}};
// clang-format on
