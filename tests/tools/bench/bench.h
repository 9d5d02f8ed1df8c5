// Times a ladder: the reference and every step, each with its result checked.
#ifndef BENCH_H
#define BENCH_H

#include "harness.h"

typedef struct {
    const char *command;
    const char *input; // its size and kind, without commas
    const Ladder *ladder;
    double work; // the bytes that must move, or the floating-point operations that must be done
    const char *unit; // "GB/s" or "GFLOP/s"
    // Does the work as `run` says, and returns whether the result is right. The reference is run
    // first, so it can leave the expected result in `context`.
    bool (*attempt)(Run *run, void *context);
    void *context;
} Bench;

bool bench_start(int argc, char **argv); // CSV_FILE [--sweep]. Returns whether it is a sweep
void bench_ladder(const Bench *bench);
// Work too large for the reference: the steps that are named, as in "original fast", or all for
// NULL.
void bench_steps(const Bench *bench, const char *names);
void bench_host(const Bench *bench); // work that has no ladder, such as reading a file

// Calls `bench` with the chapter's usual image. With --sweep, which times only the reference and
// `fast`, it gets that image at many sizes instead, and then other kinds of image.
void bench_images(const char *kind, Image (*usual)(uint32_t width, uint32_t height),
                  void (*bench)(const char *input, const Image *image));
Image noise_image(uint32_t width, uint32_t height);

int bench_finish(void); // the exit status: 1 if any result was wrong

// $BENCH_SCALE percent (default 100) of a side, which is chosen by the kind of device, or of a
// length. A GPU that may drive a display gets an eighth of the side, and a 128th of the length.
uint32_t bench_size(uint32_t on_cpu, uint32_t on_gpu);
uint32_t bench_length(uint32_t length);
bool must_spare_display(void);

#endif
