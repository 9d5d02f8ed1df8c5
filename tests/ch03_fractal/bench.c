// Chapter 3's ladders, with default flags. A method must read each pixel once.
#include "bench.h"
#include "shapes.h"

static bool sweeping;

static void bench_methods(const char *input, const Image *in) {
    double bytes = (double)(image_count(in) * pixel_size(in));
    int last =
        sweeping && image_count(in) > 8192 * 8192 ? CLUSTER : SLIDING; // its reference is slow
    for (Case c = {BOX, figure_of(*in)}; c.command <= last; c.command++)
        bench_ladder(&(Bench){commands[c.command].name, input, commands[c.command].ladder, bytes,
                              "GB/s", attempt, &c});
}

// The default sizes are too small for `frontier` to differ from `dilate`.
static void bench_large_clusters(void) {
    uint32_t side = bench_size(2048, 2048);
    Case c = {CLUSTER, figure_of(sierpinski_triangle(side))};
    c.figure.sizes = (Sizes){2, {5, (side / 2) | 1}};
    attempt(new_run(NULL), &c);
    char *input = format_text("%ux%u triangle with size %u", side, side, c.figure.sizes.at[1]);
    bench_steps(&(Bench){commands[CLUSTER].name, input, &cluster_ladder, (double)side * side,
                         "GB/s", attempt, &c},
                "dilate frontier");
    free(input);
    free(c.figure.image.pixels);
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

static void print_dimensions(const char *name, Image image) {
    printf("  %-32s", name);
    for (int method = BOX; method <= SLIDING; method++)
        printf(" %11.3f", dimension_by(method, &image));
    printf("\n");
    free(image.pixels);
}

// A Koch curve drawn with a square pen, on paper with some specks.
static Image inked_curve(size_t pen, int specks) {
    Image thin = draw_shape(&shapes[2], (Pose){1500, 0, 20});
    Image image = constant_image(thin.width + pen, thin.height + pen, 255, 0);
    for (size_t i = 0; i < image_count(&thin); i++)
        for (size_t dot = 0; dot < pen * pen && image_get(&thin, i); dot++)
            image_set(&image,
                      (i / thin.width + dot / pen) * image.width + i % thin.width + dot % pen, 255);
    for (uint64_t seed = 1; specks-- > 0;)
        image_set(&image, random_bits(&seed) % image_count(&image), 255);
    free(thin.pixels);
    return image;
}

static void print_spoilt_figures(void) {
    printf("\n  %-32s %11s %11s %11s %11s\n", "dimension", "box", "mass-radius", "cluster",
           "sliding");
    print_dimensions("triangle that fits the grid", sierpinski_triangle(1024));
    print_dimensions("square that fits the grid", constant_image(1024, 1024, 255, 255));
    print_dimensions("Koch curve", inked_curve(1, 0));
    print_dimensions("with a stroke of 3 pixels", inked_curve(3, 0));
    print_dimensions("with a stroke of 9 pixels", inked_curve(9, 0));
    print_dimensions("with 10 specks", inked_curve(1, 10));
    print_dimensions("with 100 specks", inked_curve(1, 100));
}

int main(int argc, char **argv) {
    sweeping = bench_start(argc, argv);
    if (sweeping) {
        print_errors();
        print_spoilt_figures();
    }
    bench_images("carpet", sierpinski_carpet, bench_methods);
    if (!sweeping)
        bench_large_clusters();
    return bench_finish();
}
