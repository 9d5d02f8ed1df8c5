// Chapter 2's ladder. Counting reads each pixel once; equalizing reads it twice and writes it once.
#include "bench.h"
#include "cases.h"

static void bench_histogram(const char *input, const Image *in) {
    Case c = {*in, image_new(in->width, in->height, in->maxval)};
    double bytes = (double)(image_count(in) * pixel_size(in));
    bench_ladder(&(Bench){"histogram equalize", input, &histogram_ladder, 3 * bytes, "GB/s",
                          attempt_equalize, &c});
    bench_ladder(
        &(Bench){"histogram count", input, &histogram_ladder, bytes, "GB/s", attempt_count, &c});
    free(c.expected.pixels);
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    bench_images("random", noise_image, bench_histogram);
    return bench_finish();
}
