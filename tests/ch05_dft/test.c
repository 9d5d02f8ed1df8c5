// Chapter 5: every variant against transforms known in closed form, small shapes against the
// reference, and large ones by sampled bins and the way back.
#include "cases.h"

// Which steps a case is for. `local` and its successors for a GPU are built for each length, which
// takes PoCL most of a second, so there they get no QUICK cases, and the last two only those that
// their ideas apply to. In the exhaustive test, a GPU and Oclgrind give them all.
typedef enum {
    ALL,
    FFTS,
    QUICK,
    QUICK_FFTS,
    DIRECT,
    FAST,
    FUSING,
    SPLIT,
    PACKED,
    QUICK_PACKED
} Steps;

typedef struct {
    Steps steps;
    Task task;  // its `out` is the expected result, or NULL if the reference would take too long
    bool known; // that result is given, and the reference must find it too
} Case;

static bool is_real(const Case *c) {
    return c->steps == PACKED || c->steps == QUICK_PACKED;
}

static bool suits(const Step *step, const void *context) {
    const Case *c = context;
    Steps steps = c->steps;
    bool few_builds = !exhaustive || (device->is_cpu && !small);
    bool is_late = is_one_of(step, "bluestein", "hermitian");
    bool slow_build = few_builds && (is_late || is_one_of(step, "local", "slices"));
    if (steps == DIRECT)
        return is_direct(step);
    if (steps == FUSING)
        return is_one_of(step, "convolution", "bluestein") || (for_checker() && is_late);
    if (steps == SPLIT)
        return strcmp(step->name, "split") == 0;
    if (is_real(c))
        return takes_packed(step, &c->task.shape) && !(slow_build && steps == QUICK_PACKED);
    if (steps == FAST)
        return step == ladder_fast(&dft_ladder, device);
    if (few_builds && is_late && !for_checker())
        return false;
    return !(slow_build && (steps == QUICK || steps == QUICK_FFTS)) &&
           !(is_direct(step) && (steps == FFTS || steps == QUICK_FFTS));
}

static bool attempt(Run *run, void *context) {
    const Case *c = context;
    if (!run->step) {
        if (c->task.out && !c->known)
            run_task(run, c->task);
        return true;
    }
    if (c->task.out)
        return gives_expected(run, c->task, is_real(c));
    Complex *bins = proven_bins(run, &c->task.shape, c->task.in);
    bool right = bins;
    free(bins);
    return right;
}

static const char *direction_name(Task task) {
    return task.direction == FORWARD ? "forward" : "inverse";
}

// The program filters only images, so a filter's input is shown by its first transform.
static char *save(Names names, const void *context) {
    Task task = ((const Case *)context)->task;
    bool real = is_real(context);
    char *path = format_text("%s.%s", names.in, real ? "f32" : "c64");
    FILE *file = output_open(path);
    for (size_t i = 0, points = shape_points(&task.shape); i < points; i++)
        fwrite(&task.in[i], real ? sizeof(float) : sizeof(Complex), 1, file);
    char *command = format_text("dft %s%s --shape %s %s %s.c64", direction_name(task),
                                real ? " --real" : "", shape_text(&task.shape), path, names.out);
    free(path);
    return command;
}

static void use_case(TrialUse *use, const char *name, Case c) {
    const Filter *filter = c.task.filter;
    const char *command = !filter ? direction_name(c.task) : filter->high ? "highpass" : "lowpass";
    const char *shape = shape_text(&c.task.shape);
    if (c.known && (c.steps == ALL || c.steps == QUICK))
        check(gives_expected(new_run(NULL), c.task, false), "reference: dft %s: %s, %s", command,
              name, shape);
    use((Trial){&dft_ladder, shape_points(&c.task.shape), attempt, save, &c, suits},
        "dft %s: %s, %s", command, name, shape);
}

static void test_task(Steps steps, const char *name, Task task) {
    task.out = allocate(shape_points(&task.shape), sizeof *task.out);
    use_case(try_steps, name, (Case){steps, task});
    free(task.out);
}

static void test_random(Steps steps, Shape shape) {
    Complex *in = random_signal(shape_points(&shape), shape.sides[0]);
    test_task(steps, "random", (Task){shape, FORWARD, in});
    test_task(steps, "random", (Task){shape, INVERSE, in});
    free(in);
}

static void test_large(Steps steps, Shape shape) {
    Complex *in = random_signal(shape_points(&shape), shape.sides[0]);
    use_case(try_steps, "random, there and back", (Case){steps, {shape, FORWARD, in}});
    free(in);
}

static void test_real(Steps steps, Shape shape) {
    Complex *in = real_signal(shape_points(&shape), shape_points(&shape));
    const Filter *filters[] = {NULL, &(Filter){0.2}, &(Filter){0.1, true}};
    for (size_t i = 0; i < COUNT(filters); i++)
        test_task(steps, "real", (Task){shape, FORWARD, in, .filter = filters[i]});
    free(in);
}

// What the steps after `vectors` add: columns that 16 divides, planes, and real input. A plane is a
// work-item's only if there are two for each core.
static void test_later_steps(void) {
    size_t units = device->units;
    device->units = 1;
    const Shape shapes[] = {
        {2, {16, 8}}, {2, {48, 21}}, {3, {2, 16, 16}}, {3, {3, 9, 10}}, {3, {2, 32, 140}}};
    for (size_t i = 0; i < COUNT(shapes) - small; i++)
        test_random(QUICK_FFTS, shapes[i]);
    device->units = units;

    for (uint32_t width = 2; width <= (small ? 6 : 70); width += 2)
        test_real(QUICK_PACKED, (Shape){2, {1 + width / 2 % 5, width}});
    const Shape real_shapes[] = {{1, {2}},        {1, {68}},      {2, {2, 38}},
                                 {3, {4, 3, 36}}, {3, {3, 4, 2}}, {3, {32, 16, 32}},
                                 {2, {101, 134}}, {2, {3, 8200}}, {1, {16420}}};
    for (size_t i = 0; i < (small ? 5 : COUNT(real_shapes)); i++)
        test_real(i < 5 ? PACKED : QUICK_PACKED, real_shapes[i]);
    device->shares_memory = false;
    test_real(QUICK_PACKED, (Shape){2, {3, 20}});
    check_reset();
}

// Convolutions of one to four stages, of rows and of columns, and one that fits no work-group.
static void test_primes(void) {
    const Shape shapes[] = {{2, {17, 23}}, {2, {67, 101}}, {2, {347, 3}}, {1, {4093}}, {1, {8191}}};
    device->max_local = MIN(device->max_local, 48 << 10); // as on a GPU
    for (size_t i = 0; i < (small ? 1 : COUNT(shapes)); i++)
        test_random(FUSING, shapes[i]);
    device->max_group = 1;
    test_random(FUSING, (Shape){1, {23}});
    check_reset();
}

// Each side that `split` has kernels for, on each axis. The last two shapes lie just outside.
static void test_split(void) {
    test_random(SPLIT, (Shape){3, {16, 16, 16}});
    const Shape shapes[] = {{3, {32, 256, 32}},   {3, {64, 32, 256}}, {3, {256, 64, 64}},
                            {3, {128, 128, 128}}, {3, {8, 16, 16}},   {3, {16, 16, 512}}};
    for (size_t i = 0; !small && i < COUNT(shapes); i++)
        test_large(SPLIT, shapes[i]);
}

// A plane wave of so many cycles along each axis. *bin becomes the one bin that has all its weight.
static Complex *new_wave(const Shape *shape, const uint32_t cycles[3], size_t *bin) {
    Complex *wave = allocate(shape_points(shape), sizeof *wave);
    for (size_t i = 0; i < shape_points(shape); i++) {
        double turns = 0;
        for (size_t axis = shape->rank, rest = i; axis-- > 0; rest /= shape->sides[axis])
            turns += (double)(rest * cycles[axis] % shape->sides[axis]) / shape->sides[axis];
        wave[i] = (Complex){(float)cos(2 * M_PI * turns), (float)sin(2 * M_PI * turns)};
    }
    *bin = 0;
    for (size_t axis = 0; axis < shape->rank; axis++)
        *bin = *bin * shape->sides[axis] + cycles[axis];
    return wave;
}

static void test_wave(Steps steps, Shape shape, const uint32_t cycles[3]) {
    size_t points = shape_points(&shape), bin;
    Complex *wave = new_wave(&shape, cycles, &bin), *spike = allocate(points, sizeof *spike);
    memset(spike, 0, points * sizeof *spike);
    spike[bin].re = (float)points;
    check(cabs(exact_bin(&shape, wave, bin) / (double)points - 1) < 1e-7,
          "one exact bin of a wave");
    use_case(try_steps, "a wave", (Case){steps, {shape, FORWARD, wave, spike}, true});
    use_case(try_steps, "a spike", (Case){steps, {shape, INVERSE, spike, wave}, true});
    free(wave);
    free(spike);
}

// A filter only scales a wave. `frequency` is the wave's, in cycles a point.
static void test_filtered_wave(Steps steps, Shape shape, const uint32_t cycles[3],
                               double frequency) {
    size_t points = shape_points(&shape), bin;
    Complex *wave = new_wave(&shape, cycles, &bin), *expected = allocate(points, sizeof *expected);
    for (int high = 0; high <= 1; high++) {
        Filter filter = {0.25, high};
        double gain = fabs(high - exp(-frequency * frequency / (2 * 0.25 * 0.25)));
        for (size_t i = 0; i < points; i++)
            expected[i] = (Complex){(float)(wave[i].re * gain), (float)(wave[i].im * gain)};
        use_case(try_steps, "a wave",
                 (Case){steps, {shape, FORWARD, wave, expected, &filter}, true});
    }
    free(wave);
    free(expected);
}

static void test_photo(const char *path) {
    Shape shape;
    Image image = read_images(path, &shape);
    Complex *photo = pad_images(&image, &shape, &shape);
    free(image.pixels);
    widen(photo, shape_points(&shape));
    test_task(QUICK_FFTS, path, (Task){shape, FORWARD, photo});
    test_task(QUICK_FFTS, path, (Task){shape, INVERSE, photo});
    test_task(FAST, path, (Task){shape, FORWARD, photo, .filter = &(Filter){0.05}});
    test_task(QUICK_PACKED, path, (Task){shape, FORWARD, photo, .filter = &(Filter){0.05}});
    free(photo);
}

// The most that `fast` holds beside its input and output, in buffers of their size.
static void test_work_buffers(Shape shape, int expected) {
    size_t points = shape_points(&shape);
    Complex *in = random_signal(points, 1);
    most_bytes = 0;
    free(result_of(fast_run(), (Task){shape, FORWARD, in}, false));
    double buffers = (double)most_bytes / (double)(points * sizeof *in) - 2;
    check(buffers < expected + 0.1, "%s takes %.2f work buffers, expected %d", shape_text(&shape),
          buffers, expected);
    free(in);
}

static void test_small_devices(void) {
    device->shares_memory = false;
    test_random(QUICK, (Shape){2, {3, 23}});
    test_random(QUICK, (Shape){1, {1}});
    check_reset();
    device->max_group = 1;
    test_random(ALL, (Shape){2, {36, 2}});
    check_reset();
    device->max_group = MIN(device->max_group, 12);
    test_random(QUICK, (Shape){2, {40, 36}});
    check_reset();
    device->max_local = 9 << 10; // the tile of the transpose, and little more
    test_random(FFTS, (Shape){2, {512, 4}});
    check_reset();
    device->max_buffer = sizeof(Complex) * 70 * 17; // so Bluestein's method takes several batches
    test_random(QUICK_FFTS, (Shape){2, {70, 17}});
    test_random(QUICK_FFTS, (Shape){2, {17, 70}});
    check_reset();
}

static void test_large_shapes(void) {
    device->max_local = MIN(device->max_local, 48 << 10); // as on a GPU
    test_large(FFTS, (Shape){2, {3564, 8}});
    test_large(FFTS, (Shape){1, {1 << 16}});
    check_reset();
    for (size_t i = 0; i < COUNT(slides_2d) + COUNT(slides_3d); i++) {
        uint32_t side = i < COUNT(slides_2d) ? slides_2d[i] : slides_3d[i - COUNT(slides_2d)];
        test_large(QUICK_FFTS, (Shape){2, {side, 24}});
        test_large(QUICK_FFTS, (Shape){2, {20, side}});
    }
    const Shape shapes[] = {{1, {65537}},      {1, {131071}},      {1, {44100}},
                            {1, {2 * 104729}}, {2, {100003, 2}},   {2, {1001, 1009}},
                            {2, {15015, 9}},   {3, {96, 100, 77}}, {3, {37, 211, 50}}};
    for (size_t i = 0; i < COUNT(shapes); i++)
        test_large(QUICK_FFTS, shapes[i]);
    test_wave(QUICK_FFTS, (Shape){1, {1 << 20}}, (uint32_t[]){12345, 0, 0});
    test_large(FAST, (Shape){2, {70000, 17}}); // a range higher than a GPU's 65,535 work-groups
    test_large(FAST, (Shape){1, {1 << 24}});
    test_large(FAST, (Shape){2, {3564, 3564}});
    test_large(FAST, (Shape){3, {192, 192, 192}});
}

// Every step, and every kernel that an advanced step adds, with few lengths and so few builds.
static void test_each_step(void) {
    device->units = 1; // so that `planes` takes these volumes
    test_wave(QUICK, (Shape){3, {3, 16, 48}}, (uint32_t[]){1, 3, 20});
    test_random(QUICK, (Shape){3, {16, 16, 16}});
    check_reset();
    test_filtered_wave(QUICK, (Shape){2, {16, 23}}, (uint32_t[]){12, 2, 0}, hypot(0.25, 2 / 23.0));
    test_random(QUICK_FFTS, (Shape){1, {4096}});
    test_random(ALL, (Shape){2, {48, 48}});
    test_random(FUSING, (Shape){2, {23, 23}});
    test_real(PACKED, (Shape){2, {3, 96}});
}

// One for each kind of step: a direct sum would take a CPU minutes on the FFTs' shape.
static void time_kernel(Steps steps, uint32_t side) {
    Shape shape = {2, {side, side}};
    Complex *in = random_signal(shape_points(&shape), 1);
    Complex *expected = proven_bins(new_run(ladder_find(&dft_ladder, "vectors")), &shape, in);
    if (!expected)
        fail("there are no bins to compare with");
    use_case(time_steps, "random", (Case){steps, {shape, FORWARD, in, expected}, true});
    free(expected);
    free(in);
}

// The case of the GPU model, which it scales up to the benchmark's.
static int model_kernel(void) {
    const Step *step = checked_step(&dft_ladder);
    Scaling points = is_direct(step) ? (Scaling){16 * 16, 4, 1024 * 1024, 1}
                                     : (Scaling){16 * 16, 256, 4096 * 4096, 1};
    while (grow(&points)) {
        uint32_t side = (uint32_t)sqrt((double)points.size);
        Complex *in = random_signal(points.size, 1);
        points.result_bytes = points.size * sizeof *in;
        test_task(ALL, is_direct(step) ? "for 1024 x 1024" : "for 4096 x 4096",
                  (Task){{2, {side, side}}, FORWARD, in});
        free(in);
    }
    return check_finish();
}

int main(int argc, char **argv) {
    static _Alignas(128) Complex count[] = {{1}, {2}, {3}, {4}};
    static Complex count_bins[] = {{10, 0}, {-2, 2}, {-2, 0}, {-2, -2}};
    check_start(argc, argv);
    if (is_modelled())
        return model_kernel();
    announce("dft", &dft_ladder);
    use_case(try_steps, "1 2 3 4", (Case){QUICK, {{1, {4}}, FORWARD, count, count_bins}, true});
    if (!small && !for_checker())
        test_each_step();
    if (!exhaustive)
        return check_finish();

    test_wave(ALL, (Shape){3, {3, 4, 35}}, (uint32_t[]){1, 3, 20});
    test_wave(QUICK, (Shape){2, {6, 17}}, (uint32_t[]){0, 0, 0});
    test_filtered_wave(ALL, (Shape){3, {3, 4, 35}}, (uint32_t[]){2, 0, 7}, hypot(1 / 3.0, 0.2));
    test_filtered_wave(QUICK, (Shape){2, {10, 19}}, (uint32_t[]){7, 2, 0}, hypot(0.3, 2 / 19.0));
    test_filtered_wave(ALL, (Shape){2, {1, 1}}, (uint32_t[]){0, 0, 0}, 0);

    for (uint32_t length = 1; length <= 64; length++)
        test_random(small && length > 20 ? FAST : QUICK, (Shape){1, {length}});
    test_random(ALL, (Shape){2, {26, 17}});
    const Shape shapes[] = {{3, {1, 1, 1}},    {2, {1, 7}},     {3, {2, 17, 3}}, {3, {5, 1, 4}},
                            {2, {19, 33}},     {2, {64, 64}},   {2, {67, 101}},  {2, {143, 60}},
                            {3, {23, 19, 17}}, {3, {16, 9, 8}}, {1, {3564}},     {1, {4093}},
                            {1, {4096}}};
    for (size_t i = 0; i < (small ? 5 : COUNT(shapes)); i++)
        test_random(QUICK, shapes[i]);
    test_small_devices();
    test_later_steps();
    test_primes();
    test_split();
    if (small)
        return check_finish();

    test_large_shapes();
    if (data_path("photos"))
        test_photo(data_path("photos/coins.pgm"));
    if (for_checker()) {
        time_kernel(DIRECT, 256);
        time_kernel(FFTS, 1024);
        return check_finish();
    }
    bool two_passes = device->is_cpu && device->max_local < 64 << 10; // too little for one tile
    test_work_buffers((Shape){2, {1024, 1024}}, two_passes);
    test_work_buffers((Shape){1, {1 << 22}}, 1);
    test_work_buffers((Shape){2, {4093, 2048}}, 1);
    return check_finish();
}
