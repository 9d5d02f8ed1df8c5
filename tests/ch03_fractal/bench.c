// Chapter 3's ladders, with default flags. A method must read each pixel once.
#include "bench.h"
#include "shapes.h"

static void bench_methods(const char *input, const Image *in) {
    double bytes = (double)(image_count(in) * pixel_size(in));
    for (Case c = {BOX, figure_of(*in)}; c.command <= SLIDING; c.command++)
        bench_ladder(&(Bench){commands[c.command].name, input, commands[c.command].ladder, bytes,
                              "GB/s", attempt, &c});
}

static void print_errors(void) {
    printf("\nThe error of the dimension, over %d sizes, angles and offsets\n", POSES);
    printf("  %-20s %6s %9s %6s %13s %6s\n", "figure", "true", "box: mean", "worst",
           "sliding: mean", "worst");
    double means[2] = {0};
    for (const Shape *shape = shapes; shape < shapes + COUNT(shapes); shape++) {
        Error errors[2];
        errors_of(shape, POSES, errors);
        printf("  %-20s %6.3f %9.4f %6.4f %13.4f %6.4f\n", shape->name, shape->dimension,
               errors[0].mean, errors[0].worst, errors[1].mean, errors[1].worst);
        for (int i = 0; i < 2; i++)
            means[i] += errors[i].mean / (int)COUNT(shapes);
    }
    printf("  %-27s %9.4f %20.4f\n", "all", means[0], means[1]);
}

int main(int argc, char **argv) {
    if (bench_start(argc, argv))
        print_errors();
    bench_images("carpet", sierpinski_carpet, bench_methods);
    return bench_finish();
}
