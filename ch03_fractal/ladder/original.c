// The slides' design ("Dimensiune fractala"), which is --variant original: binarise the image,
// count the boxes of each size, and fit a line to the logarithms. Box counting comes first. The two
// methods that the slides only name follow it, and start in the same way.
#include "fractal.h"
#include "program.h"

#include <math.h>
#include <stdlib.h>

// A figure on the device.
typedef struct {
    const Device *device;
    Program *program;
    size_t group;                 // work-items in a work-group
    cl_uint width, height, pitch; // the image's rows are padded to `pitch` pixels
    cl_mem image, mask, rows;     // `mask` has a byte for each pixel, and `rows` a Row for each row
    Row *host_rows;
} Job;

static cl_mem new_buffer(const Device *device, size_t bytes) {
    device_require(device, bytes);
    cl_int status;
    cl_mem buffer = clCreateBuffer(device->context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    CHECK_STATUS(clCreateBuffer, status);
    return buffer;
}

static void read_buffer(const Job *job, cl_mem buffer, size_t bytes, void *to) {
    CHECK(clEnqueueReadBuffer(job->device->queue, buffer, CL_TRUE, 0, bytes, to, 0, NULL, NULL));
}

static void write_buffer(const Job *job, cl_mem buffer, size_t bytes, const void *from) {
    CHECK(clEnqueueWriteBuffer(job->device->queue, buffer, CL_TRUE, 0, bytes, from, 0, NULL, NULL));
}

// "Impartirea imaginii per thread-uri": columns x rows work-items, in work-groups along a row.
static void launch(const Job *job, cl_kernel kernel, size_t columns, size_t rows) {
    size_t range[2] = {round_up(columns, job->group), rows}, group[2] = {job->group, 1};
    CHECK(clEnqueueNDRangeKernel(job->device->queue, kernel, 2, NULL, range, group, 0, NULL,
                                 profile_event(kernel)));
}

// Every kernel that reads the whole mask starts with these three arguments.
static cl_kernel mask_kernel(const Job *job, const char *name) {
    cl_kernel kernel = program_kernel(job->program, name);
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &job->mask));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_uint), &job->width));
    CHECK(clSetKernelArg(kernel, 2, sizeof(cl_uint), &job->height));
    return kernel;
}

// Builds the kernels and uploads the image. kernels/include/figure.h explains the macros.
static Job start(Run *run, const Figure *figure, size_t group) {
    const Image *in = &figure->image;
    Job job = {run->device, NULL, 0, in->width, in->height, round_up(in->width, 16)};
    size_t size = pixel_size(in), origin[3] = {0}, region[3] = {size * in->width, in->height, 1};
    run_phase(run, SETUP);
    do {
        job.group = group_width(run, group);
        job.program = program_build(run, "-DPIXEL_BITS=%zu -DDARK=%d -DBLOCK=16 -DGROUP=%zu",
                                    8 * size, figure->dark, job.group);
    } while (!program_allows(job.program, job.group));
    job.image = new_buffer(job.device, size * job.pitch * job.height);
    job.mask = new_buffer(job.device, image_count(in));
    job.rows = new_buffer(job.device, job.height * sizeof(Row));
    job.host_rows = allocate(job.height, sizeof(Row));

    run_phase(run, UPLOAD);
    CHECK(clEnqueueWriteBufferRect(job.device->queue, job.image, CL_TRUE, origin, origin, region,
                                   size * job.pitch, 0, region[0], 0, in->pixels, 0, NULL, NULL));
    run_phase(run, SETUP);
    return job;
}

static void finish(const Job *job) {
    CHECK(clReleaseMemObject(job->image));
    CHECK(clReleaseMemObject(job->mask));
    CHECK(clReleaseMemObject(job->rows));
    free(job->host_rows);
}

// "Binarizarea imaginii", with a work-item for each pixel. Then one for each row finds where the
// foreground lies, since the default sizes depend on that.
static Survey binarise(const Job *job, cl_uint threshold) {
    cl_kernel kernel = program_kernel(job->program, "binarise");
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &job->image));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_uint), &job->width));
    CHECK(clSetKernelArg(kernel, 2, sizeof(cl_uint), &job->pitch));
    CHECK(clSetKernelArg(kernel, 3, sizeof(cl_uint), &threshold));
    CHECK(clSetKernelArg(kernel, 4, sizeof(cl_mem), &job->mask));
    CHECK(clSetKernelArg(kernel, 5, sizeof(cl_uint), &(cl_uint){0})); // the first row to write
    launch(job, kernel, job->width, job->height);

    cl_kernel survey = mask_kernel(job, "survey");
    CHECK(clSetKernelArg(survey, 3, sizeof(cl_mem), &job->rows));
    launch(job, survey, job->height, 1);
    read_buffer(job, job->rows, job->height * sizeof(Row), job->host_rows);
    return add_up_rows(job->host_rows, job->height);
}

// "Numararea box-urilor": a launch for each size, with a work-item for each box.
Points box_original(Run *run, const Figure *figure) {
    Job job = start(run, figure, 128);
    cl_uint counted[MAX_SIZES], zeros[MAX_SIZES] = {0};
    cl_mem counts = new_buffer(job.device, sizeof counted);
    Points points = {0};
    while (run_again(run)) {
        Survey all = binarise(&job, figure->threshold);
        if (all.count == 0)
            continue;
        points = (Points){all.count, box_sizes(figure, all.width, all.height)};
        write_buffer(&job, counts, sizeof zeros, zeros);
        cl_kernel count_boxes = mask_kernel(&job, "count_boxes");
        for (cl_uint i = 0; i < points.sizes.count; i++) {
            cl_uint side = points.sizes.at[i];
            CHECK(clSetKernelArg(count_boxes, 3, sizeof(cl_uint), &side));
            CHECK(clSetKernelArg(count_boxes, 4, sizeof(cl_mem), &counts));
            CHECK(clSetKernelArg(count_boxes, 5, sizeof(cl_uint), &i));
            launch(&job, count_boxes, divide_up(job.width, side), divide_up(job.height, side));
        }
        read_buffer(&job, counts, sizeof counted, counted);
        for (size_t i = 0; i < points.sizes.count; i++)
            points.measures[i] = counted[i];
    }
    CHECK(clReleaseMemObject(counts));
    finish(&job);
    return points;
}

// "Calcularea pantei regresiei logaritmice": least squares, for a few points, on the host.
Fit fit_line(const Points *points) {
    double count = (double)points->sizes.count, mean_x = 0, mean_y = 0;
    bool constant = true;
    for (size_t i = 0; i < points->sizes.count; i++) {
        mean_x += log(points->sizes.at[i]) / count;
        mean_y += log(points->measures[i]) / count;
        constant &= points->measures[i] == points->measures[0];
    }
    if (constant)
        return (Fit){0, mean_y, 1};

    double xx = 0, xy = 0, yy = 0;
    for (size_t i = 0; i < points->sizes.count; i++) {
        double x = log(points->sizes.at[i]) - mean_x, y = log(points->measures[i]) - mean_y;
        xx += x * x;
        xy += x * y;
        yy += y * y;
    }
    return (Fit){xy / xx, mean_y - xy / xx * mean_x, xy * xy / (xx * yy)};
}

// The device finds each row's pixel nearest to the centroid, and the host the best of those.
static cl_uint2 find_centre(const Job *job, const Survey *all, cl_mem nearest_x) {
    cl_kernel nearest = mask_kernel(job, "nearest");
    CHECK(clSetKernelArg(nearest, 3, sizeof(cl_ulong), &all->sums[0]));
    CHECK(clSetKernelArg(nearest, 4, sizeof(cl_ulong), &all->count));
    CHECK(clSetKernelArg(nearest, 5, sizeof(cl_mem), &nearest_x));
    launch(job, nearest, job->height, 1);
    cl_uint *x = allocate(job->height, sizeof *x);
    read_buffer(job, nearest_x, job->height * sizeof *x, x);
    cl_uint y = nearest_row(job->host_rows, job->height, x, all);
    cl_uint2 centre = {{x[y], y}};
    free(x);
    return centre;
}

// Mass-radius: a work-item for each pixel adds it to the discs that hold it.
Points mass_radius_original(Run *run, const Figure *figure) {
    Job job = start(run, figure, 128);
    cl_uint weighed[MAX_SIZES], zeros[MAX_SIZES] = {0};
    cl_mem sizes = new_buffer(job.device, sizeof weighed);
    cl_mem masses = new_buffer(job.device, sizeof weighed);
    cl_mem nearest_x = new_buffer(job.device, job.height * sizeof(cl_uint));
    Points points = {0};
    while (run_again(run)) {
        Survey all = binarise(&job, figure->threshold);
        if (all.count > 0)
            points = (Points){all.count, mass_radius_sizes(figure, all.width, all.height)};
        cl_uint count = points.sizes.count;
        if (count == 0)
            continue;
        cl_uint2 centre = figure->has_centre ? (cl_uint2){{figure->centre[0], figure->centre[1]}}
                                             : find_centre(&job, &all, nearest_x);
        write_buffer(&job, sizes, sizeof points.sizes.at, points.sizes.at);
        write_buffer(&job, masses, sizeof zeros, zeros);
        cl_kernel weigh = mask_kernel(&job, "weigh");
        CHECK(clSetKernelArg(weigh, 3, sizeof(cl_uint2), &centre));
        CHECK(clSetKernelArg(weigh, 4, sizeof(cl_mem), &sizes));
        CHECK(clSetKernelArg(weigh, 5, sizeof(cl_uint), &count));
        CHECK(clSetKernelArg(weigh, 6, sizeof(cl_mem), &masses));
        launch(&job, weigh, job.width, job.height);
        read_buffer(&job, masses, sizeof weighed, weighed);
        for (size_t i = 0; i < count; i++)
            points.measures[i] = weighed[i];
    }
    CHECK(clReleaseMemObject(sizes));
    CHECK(clReleaseMemObject(masses));
    CHECK(clReleaseMemObject(nearest_x));
    finish(&job);
    return points;
}

// Cluster growing: a work-item for each seed finds it in its row, and then searches from there in
// `room` uints of its own. That memory limits how many seeds go in one batch.
Points cluster_original(Run *run, const Figure *figure) {
    Job job = start(run, figure, run->device->is_cpu ? 1 : 32);
    Points points = {0};
    Sizes given = cluster_sizes(figure);
    cl_uint size_count = given.count, largest = given.at[size_count - 1];
    cl_ulong room = (cl_ulong)2 * MIN(largest, job.width) * MIN(largest, job.height);
    size_t batch = seed_batch(figure, room, job.device->max_buffer);
    uint32_t(*places)[2] = allocate(batch, sizeof *places);
    cl_uint *grown = allocate(batch * size_count, sizeof *grown);
    cl_mem sizes = new_buffer(job.device, sizeof given.at);
    cl_mem seeds = new_buffer(job.device, batch * sizeof *places);
    cl_mem scratch = new_buffer(job.device, batch * room * sizeof(cl_uint));
    cl_mem reached = new_buffer(job.device, batch * size_count * sizeof *grown);
    write_buffer(&job, sizes, sizeof given.at, given.at);

    while (run_again(run)) {
        uint64_t foreground = binarise(&job, figure->threshold).count;
        Seeds left = {job.host_rows, foreground, MIN(figure->seeds, foreground)};
        points = (Points){foreground, foreground ? given : (Sizes){0}};
        for (cl_uint count; (count = next_seeds(&left, batch, places));) {
            write_buffer(&job, seeds, count * sizeof *places, places);
            cl_kernel locate = program_kernel(job.program, "locate");
            CHECK(clSetKernelArg(locate, 0, sizeof(cl_mem), &job.mask));
            CHECK(clSetKernelArg(locate, 1, sizeof(cl_uint), &job.width));
            CHECK(clSetKernelArg(locate, 2, sizeof(cl_mem), &seeds));
            CHECK(clSetKernelArg(locate, 3, sizeof(cl_uint), &count));
            launch(&job, locate, count, 1);

            cl_kernel grow = mask_kernel(&job, "grow");
            CHECK(clSetKernelArg(grow, 3, sizeof(cl_mem), &seeds));
            CHECK(clSetKernelArg(grow, 4, sizeof(cl_uint), &count));
            CHECK(clSetKernelArg(grow, 5, sizeof(cl_mem), &sizes));
            CHECK(clSetKernelArg(grow, 6, sizeof(cl_uint), &size_count));
            CHECK(clSetKernelArg(grow, 7, sizeof(cl_mem), &scratch));
            CHECK(clSetKernelArg(grow, 8, sizeof(cl_ulong), &room));
            CHECK(clSetKernelArg(grow, 9, sizeof(cl_mem), &reached));
            launch(&job, grow, count, 1);
            read_buffer(&job, reached, (size_t)count * size_count * sizeof *grown, grown);
            for (size_t i = 0; i < (size_t)count * size_count; i++)
                points.measures[i % size_count] += grown[i];
        }
        for (size_t i = 0; i < points.sizes.count; i++)
            points.measures[i] /= (double)left.count;
    }
    CHECK(clReleaseMemObject(sizes));
    CHECK(clReleaseMemObject(seeds));
    CHECK(clReleaseMemObject(scratch));
    CHECK(clReleaseMemObject(reached));
    free(places);
    free(grown);
    finish(&job);
    return points;
}

Survey add_up_rows(const Row *rows, uint32_t height) {
    Survey all = {0};
    uint32_t left = UINT32_MAX, right = 0, top = UINT32_MAX;
    for (uint32_t y = 0; y < height; y++) {
        const Row *row = &rows[y];
        if (row->count == 0)
            continue;
        all.count += row->count;
        all.sums[0] += row->sum_x;
        all.sums[1] += (uint64_t)row->count * y;
        left = MIN(left, row->left);
        right = MAX(right, row->right);
        top = MIN(top, y);
        all.width = right - left + 1;
        all.height = y - top + 1;
    }
    return all;
}

uint32_t nearest_row(const Row *rows, uint32_t height, const uint32_t *x, const Survey *all) {
    Centroid centroid = centroid_of(all->sums, all->count);
    uint32_t best = 0;
    for (uint32_t y = 1; y < height; y++)
        if (rows[y].count && (!rows[best].count || is_nearer(&centroid, x[y], y, x[best], best)))
            best = y;
    return best;
}

size_t next_seeds(Seeds *seeds, size_t most, uint32_t (*places)[2]) {
    size_t count = MIN(most, seeds->count - seeds->next);
    for (size_t i = 0; i < count; i++) {
        uint64_t number = (2 * seeds->next++ + 1) * seeds->foreground / (2 * seeds->count);
        while (seeds->above + seeds->rows[seeds->y].count <= number)
            seeds->above += seeds->rows[seeds->y++].count;
        places[i][0] = number - seeds->above;
        places[i][1] = seeds->y;
    }
    return count;
}
