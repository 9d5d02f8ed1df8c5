// The advanced steps, in which a work-item takes a block of whole 32-bit words.
#include "advanced.h"

// In these plans a block's width counts bytes, so a block has half as many 16-bit pixels.
static Program *build_with(Job *job, const char *option) {
    job->item[0] = job->plan->item[0] / pixel_size(&job->in);
    return program_build(job->run, "-DPIXEL_BITS=%zu -DITEM_WIDTH=%zu -DITEM_HEIGHT=%zu%s",
                         8 * pixel_size(&job->in), job->item[0], job->item[1], option);
}

static Program *build_blocks(Job *job) {
    return build_with(job, "");
}

static Program *build_floats(Job *job) {
    return build_with(job, " -cl-denorms-are-zero");
}

cl_kernel prepare_blocks(const Job *job, size_t range[2]) {
    static const char *const names[] = {"gauss", "sobel", "bitplane"};
    cl_kernel kernel = program_kernel(job->program, names[job->filter]);
    cl_uint pitch = row_pitch(job);
    prepare_launch(job, kernel,
                   ARGS(ARG(job->image), ARG(job->result), ARG(job->in.width), ARG(job->in.height),
                        ARG(pitch), ARG(job->in.maxval),
                        job->filter == BITPLANE ? ARG(job->bit) : (Arg){0}),
                   range);
    return kernel;
}

static void launch_blocks(const Job *job) {
    size_t range[2];
    cl_kernel kernel = prepare_blocks(job, range);
    CHECK(clEnqueueNDRangeKernel(job->run->device->queue, kernel, 2, NULL, range, job->group, 0,
                                 NULL, profile_event(kernel)));
}

// A block of 16 bytes is one aligned load, so each row must start at a multiple of 16 bytes.
cl_uint row_pitch(const Job *job) {
    bool is_aligned = job->plan->launch == launch_blocks && job->plan->item[0] == 16;
    return is_aligned ? round_up(job->in.width, 16) : job->in.width;
}

// A rectangular copy spreads the rows out to their pitch.
void upload_rows(const Job *job, cl_command_queue queue, cl_event *done) {
    size_t size = pixel_size(&job->in), pitch = size * row_pitch(job);
    size_t origin[3] = {0}, region[3] = {size * job->in.width, job->in.height, 1};
    if (pitch == region[0])
        CHECK(clEnqueueWriteBuffer(queue, job->image, !done, 0, pitch * region[1], job->in.pixels,
                                   0, NULL, done));
    else
        CHECK(clEnqueueWriteBufferRect(queue, job->image, !done, origin, origin, region, pitch, 0,
                                       region[0], 0, job->in.pixels, 0, NULL, done));
}

void download_rows(const Job *job, cl_command_queue queue, const cl_event *after, cl_event *done) {
    size_t size = pixel_size(&job->in), pitch = size * row_pitch(job);
    size_t origin[3] = {0}, region[3] = {size * job->in.width, job->in.height, 1};
    if (pitch == region[0])
        CHECK(clEnqueueReadBuffer(queue, job->result, !done, 0, pitch * region[1], job->out.pixels,
                                  after ? 1 : 0, after, done));
    else
        CHECK(clEnqueueReadBufferRect(queue, job->result, !done, origin, origin, region, pitch, 0,
                                      region[0], 0, job->out.pixels, after ? 1 : 0, after, done));
}

void filter_padded(Job *job) {
    Run *run = job->run;
    size_t bytes = pixel_size(&job->in) * row_pitch(job) * job->in.height;
    run_phase(run, SETUP);
    build_step(job);
    job->image = new_buffer(run->device, CL_MEM_READ_ONLY, bytes, NULL);
    job->result = new_buffer(run->device, CL_MEM_WRITE_ONLY, bytes, NULL);
    run_phase(run, UPLOAD);
    upload_rows(job, run->device->queue, NULL);
    while (run_again(run))
        launch_blocks(job);
    run_phase(run, DOWNLOAD);
    download_rows(job, run->device->queue, NULL, NULL);
    run_phase(run, IDLE);
    CHECK(clReleaseMemObject(job->image));
    CHECK(clReleaseMemObject(job->result));
}

// `streamed` has no file and no plan, since it borrows those of the device's fast step.
// clang-format off
static const char lines[] = "SIMD on a whole cache line, wherever it starts";
static const char streamed[] = "a pipeline of pinned strips on three queues: reading, transfers, kernel and writing overlap";

static const Step gauss_advanced[] = {
    {"words", "gauss_5_words.cl", "aligned 16-byte loads, and SIMD within a register: two pixels in each 32-bit sum",
     ON_GPU, &(Plan){build_blocks, launch_blocks, {16, 4}, {64, 2}}, .groups = {2}},
    {"lines", "gauss_6_lines.cl", lines,
     ON_CPU, &(Plan){build_blocks, launch_blocks, {64, 4}, {128, 1}}, .groups = {2}},
    {"streamed", NULL, streamed, .groups = {2}},
    {0}};
const Ladder gauss_ladder = {gauss_main_line, gauss_advanced};

static const Step sobel_advanced[] = {
    {"words", "sobel_4_words.cl", "aligned 16-byte loads, and SIMD within a register: two pixels in each 32-bit sum",
     0, &(Plan){build_blocks, launch_blocks, {16, 4}, {64, 2}}, .groups = {2}},
    {"lines", "sobel_5_lines.cl", lines,
     ON_CPU, &(Plan){build_blocks, launch_blocks, {64, 4}, {128, 1}}, .groups = {2}},
    {"floats", "sobel_6_floats.cl", "the instruction mix: the sums move from a GPU's integer units to its quicker float units",
     ON_GPU, &(Plan){build_floats, launch_blocks, {16, 8}, {128, 1}}, .groups = {2}},
    {"streamed", NULL, streamed, .groups = {2}},
    {0}};
const Ladder sobel_ladder = {sobel_main_line, sobel_advanced};

static const Step bitplane_advanced[] = {
    {"words", "bitplane_2_words.cl", "aligned 16-byte loads, and SIMD within a register: four pixels in each product",
     ON_GPU, &(Plan){build_blocks, launch_blocks, {16, 1}, {256, 1}}, .groups = {2}},
    {"lines", "bitplane_3_lines.cl", lines,
     ON_CPU, &(Plan){build_blocks, launch_blocks, {64, 1}, {128, 1}}, .groups = {2}},
    {"streamed", NULL, streamed, .groups = {2}},
    {0}};
const Ladder bitplane_ladder = {bitplane_main_line, bitplane_advanced};
// clang-format on
