// The steps, and which host runs them. `original` has no plan, since ../host.c spells it out.
#include "ladder.h"

#include "hosts.h"
#include "job.h"

// clang-format off
static const Step dft_main_line[] = {
    {"original", "dft_1_original.cl", "the slides' direct sum, one work-item a bin, with transposes",
     .groups = {1}},
    {"rowwise", "dft_1_original.cl", "their JOCL listing: one call a row, transposes on the host",
     0, &(Plan){ROW_BY_ROW}, .groups = {1}},
    {"table", "dft_2_table.cl", "a lookup table of roots, indexed by kn mod N, mends the accuracy",
     0, &(Plan){SUM, PLAIN_TRANSPOSE}, .groups = {1}},
    {"stockham", "dft_3_stockham.cl", "an FFT of radix 2, one launch a stage",
     0, &(Plan){RADIX_2, PLAIN_TRANSPOSE, 2}, .groups = {1}},
    {"tiled", "dft_4_tiled.cl", "coalesced transposes, through a padded tile of local memory",
     0, &(Plan){RADIX_2, TILED_TRANSPOSE, 2}, .groups = {1}},
    {"mixed", "dft_5_mixed.cl", "a mixed-radix FFT, with butterflies of up to 16 points in registers",
     0, &(Plan){MIXED, TILED_TRANSPOSE, 13}, .groups = {1}},
    {"strided", "dft_6_strided.cl", "columns are transformed where they lie, with coalesced access and no transposes",
     0, &(Plan){STRIDED, NO_TRANSPOSE, 13}, .groups = {1}},
    {"fused", "dft_7_fused.cl", "kernel fusion: all stages in local memory, so one pass through memory for an axis",
     0, &(Plan){FUSED, NO_TRANSPOSE, 13}, .groups = {1}},
    {"local", "dft_8_local.cl", "specialization and register tiling: a kernel built for each length keeps the points in registers",
     0, &(Plan){LOCAL, NO_TRANSPOSE, 13}},
    {"slices", "dft_9_slices.cl", "long columns stay in registers, and cross local memory in slices",
     0, &(Plan){SLICES, NO_TRANSPOSE, 13}},
    {"vectors", "dft_10_vectors.cl", "SIMD across eight neighbouring lines, with all stages in the cache",
     0, &(Plan){VECTORS, NO_TRANSPOSE, 13}},
    {"prefetch", "dft_11_prefetch.cl", "software prefetching: columns arrive while their first stage computes",
     0, &(Plan){VECTORS, NO_TRANSPOSE, 13, PREFETCH}},
    {"planes", "dft_12_planes.cl", "cache blocking: both axes of a volume's plane in one pass through memory",
     0, &(Plan){VECTORS, NO_TRANSPOSE, 13, PLANES}},
    {"convolution", "dft_13_convolution.cl", "kernel fusion for prime lengths: all of Bluestein's method in the cache",
     0, &(Plan){VECTORS, NO_TRANSPOSE, 13, CONVOLUTION}},
    {"real", "dft_14_real.cl", "Hermitian symmetry: real data is transformed as half as many complex points",
     ON_CPU, &(Plan){VECTORS, NO_TRANSPOSE, 13, REAL_INPUT}},
    {"split", "dft_15_split.cl", "a structure of arrays (split-complex): small volumes take two stages an axis, and one transpose",
     ON_CPU, &(Plan){VECTORS, NO_TRANSPOSE, 13, SPLIT}, .fast_with = &(Feature){"vectors of 16 floats", device_has_wide_vectors}},
    {"bluestein", "dft_16_bluestein.cl", "prime lengths on a GPU: a pruned convolution that stays in the registers",
     0, &(Plan){SLICES, NO_TRANSPOSE, 13, CONVOLUTION}},
    {"hermitian", "dft_17_hermitian.cl", "real data on a GPU: a work-item takes a point and its opposite",
     ON_GPU, &(Plan){SLICES, NO_TRANSPOSE, 13, REAL_INPUT}},
    {0}};
const Ladder dft_ladder = {dft_main_line};
// clang-format on

static void on_host(Run *run, const Shape *shape, Direction direction, const Filter *filter,
                    const Complex *in, Complex *out) {
    while (run_again(run)) {
        dft_reference(shape, direction, in, out);
        if (filter) {
            gain_reference(shape, *filter, out);
            dft_reference(shape, INVERSE, out, out);
        }
    }
}

static void compute(Run *run, const Shape *shape, Direction direction, const Filter *filter,
                    const Complex *in, Complex *out) {
    if (!run->step)
        on_host(run, shape, direction, filter, in, out);
    else if (!run->step->plan)
        dft_original(run, shape, direction, filter, in, out);
    else if (run->step->plan->lines == ROW_BY_ROW)
        dft_row_by_row(run, shape, direction, filter, in, out);
    else
        dft_by_plan(run, shape, direction, filter, in, out);
}

void transform(Run *run, const Shape *shape, Direction direction, const Complex *in, Complex *out) {
    compute(run, shape, direction, NULL, in, out);
}

void apply_filter(Run *run, const Shape *shape, Filter filter, const Complex *in, Complex *out) {
    compute(run, shape, FORWARD, &filter, in, out);
}

bool takes_packed(const Run *run, const Shape *shape) {
    const Plan *plan = run->step ? run->step->plan : NULL;
    return plan && plan->up_to >= REAL_INPUT && shape_side(shape, 0) % 2 == 0;
}

void transform_packed(Run *run, const Shape *shape, const Filter *filter, const Complex *in,
                      Complex *out) {
    dft_packed(run, shape, filter, in, out);
}
