// NVIDIA's NPP, CUB and cuFFT, and a plain copy as the floor. As with our own steps, the clock runs
// from the input on the device to the result on the device, and includes the wait.
#include "peer.h"

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cufft.h>
#include <npp.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call) check((call), #call)
static void check(int status, const char *call) {
    if (status != 0) {
        fprintf(stderr, "%s failed with %d\n", call, status);
        exit(1);
    }
}

// An image on the device, with the row pitch that CUDA likes best.
template <typename T> struct Plane {
    T *pixels;
    size_t pitch, row_bytes, rows;
    Plane(const Task *task, const T *from = nullptr)
        : row_bytes(task->width * sizeof(T)), rows(task->height) {
        CHECK(cudaMallocPitch(&pixels, &pitch, row_bytes, rows));
        if (from)
            CHECK(cudaMemcpy2D(pixels, pitch, from, row_bytes, row_bytes, rows, cudaMemcpyDefault));
        CHECK(cudaDeviceSynchronize());
    }
    ~Plane() {
        cudaFree(pixels);
    }
    void read(void *to) const {
        CHECK(cudaMemcpy2D(to, row_bytes, pixels, pitch, row_bytes, rows, cudaMemcpyDefault));
    }
};

static NppStreamContext npp_context() {
    cudaDeviceProp device;
    CHECK(cudaGetDeviceProperties(&device, 0));
    NppStreamContext context = {};
    context.nMultiProcessorCount = device.multiProcessorCount;
    context.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
    context.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
    context.nSharedMemPerBlock = device.sharedMemPerBlock;
    context.nCudaDevAttrComputeCapabilityMajor = device.major;
    context.nCudaDevAttrComputeCapabilityMinor = device.minor;
    return context;
}

// NPP's 3 x 3 Gauss has a sigma of 1, so its weights are not ours, and a pixel may differ by 14.
// This checks its result more closely, against its own weights, in every seventh row.
static void check_sigma_1(const Task *task) {
    const uint8_t *out = static_cast<uint8_t *>(task->out);
    const double side = std::exp(-0.5), total = 1 + 2 * side;
    const double weights[3] = {side / total, 1 / total, side / total};
    double worst = 0;
    for (long y = 1, width = task->width; y + 1 < task->height; y += 7) {
        for (long x = 1; x + 1 < width; x++) {
            double sum = 0;
            for (int k = 0; k < 9; k++)
                sum += weights[k / 3] * weights[k % 3] *
                       task->in[(y + k / 3 - 1) * width + x + k % 3 - 1];
            worst = std::max(worst, std::abs(sum - out[y * width + x]));
        }
    }
    CHECK(worst > 2);
}

static void gauss(const Task *task) {
    Plane<Npp8u> in(task, task->in), out(task);
    NppiSize size = {task->width, task->height};
    NppStreamContext context = npp_context();
    while (task->again()) {
        CHECK(nppiFilterGaussBorder_8u_C1R_Ctx(in.pixels, in.pitch, size, {0, 0}, out.pixels,
                                               out.pitch, size, NPP_MASK_SIZE_3_X_3,
                                               NPP_BORDER_REPLICATE, context));
        CHECK(cudaDeviceSynchronize());
    }
    out.read(task->out);
    check_sigma_1(task);
}

// NPP has no Sobel magnitude in 8 bits. Timed is its quickest part of the work: one direction, cut
// off at 0 and 255. The signed derivatives, made afterwards, check that and give the magnitude.
static void sobel(const Task *task) {
    Plane<Npp8u> in(task, task->in), out(task);
    NppiSize size = {task->width, task->height};
    NppStreamContext context = npp_context();
    while (task->again()) {
        CHECK(nppiFilterSobelHorizBorder_8u_C1R_Ctx(in.pixels, in.pitch, size, {0, 0}, out.pixels,
                                                    out.pitch, size, NPP_BORDER_REPLICATE,
                                                    context));
        CHECK(cudaDeviceSynchronize());
    }
    out.read(task->out);

    Plane<Npp16s> derivative(task);
    std::vector<Npp16s> both[2];
    for (int i = 0; i < 2; i++) {
        auto filter =
            i ? nppiFilterSobelVertBorder_8u16s_C1R_Ctx : nppiFilterSobelHorizBorder_8u16s_C1R_Ctx;
        CHECK(filter(in.pixels, in.pitch, size, {0, 0}, derivative.pixels, derivative.pitch, size,
                     NPP_MASK_SIZE_3_X_3, NPP_BORDER_REPLICATE, context));
        both[i].resize(size_t(task->width) * task->height);
        derivative.read(both[i].data());
    }
    uint8_t *pixels = static_cast<uint8_t *>(task->out);
    for (size_t i = 0; i < both[0].size(); i++) {
        int a = both[0][i], b = both[1][i];
        CHECK(pixels[i] != std::clamp(a, 0, 255) && pixels[i] != std::clamp(-a, 0, 255));
        pixels[i] = std::min(std::lround(std::sqrt(a * a + b * b)), 255L);
    }
}

static void count(const Task *task) {
    int pixels = task->width * task->height;
    Task flat = {nullptr, nullptr, pixels, 1}, levels = {nullptr, nullptr, 256, 1};
    Plane<uint8_t> in(&flat, task->in);
    Plane<uint32_t> counts(&levels);
    size_t bytes = 0;
    void *scratch = nullptr;
    auto histogram = [&] {
        CHECK(cub::DeviceHistogram::HistogramEven(scratch, bytes, in.pixels, counts.pixels, 257, 0,
                                                  256, pixels));
    };
    histogram(); // without scratch, it only says how much it needs
    CHECK(cudaMalloc(&scratch, bytes));
    while (task->again()) {
        histogram();
        CHECK(cudaDeviceSynchronize());
    }
    counts.read(task->out);
    CHECK(cudaFree(scratch));
}

// The CUB of CUDA 13.0 has no selection by rank, so it sorts.
template <typename T> static void sort(const Task *task) {
    int length = task->width / sizeof(T);
    Task row = {nullptr, nullptr, length, 1};
    Plane<T> in(&row, reinterpret_cast<const T *>(task->in)), sorted(&row);
    size_t bytes = 0;
    void *scratch = nullptr;
    CHECK(cub::DeviceRadixSort::SortKeys(scratch, bytes, in.pixels, sorted.pixels, length));
    CHECK(cudaMalloc(&scratch, bytes));
    while (task->again()) {
        CHECK(cub::DeviceRadixSort::SortKeys(scratch, bytes, in.pixels, sorted.pixels, length));
        CHECK(cudaDeviceSynchronize());
    }
    for (int i = 0; i < (task->ranks ? task->rank_count : 1); i++)
        CHECK(cudaMemcpy(static_cast<T *>(task->out) + i,
                         sorted.pixels + (task->ranks ? task->ranks[i] : task->rank), sizeof(T),
                         cudaMemcpyDefault));
    CHECK(cudaFree(scratch));
}

static void fft(const Task *task) {
    int side = task->width / sizeof(cufftComplex), sides[] = {side, side, side};
    Task row = {nullptr, nullptr, side * task->height, 1};
    Plane<cufftComplex> in(&row, reinterpret_cast<const cufftComplex *>(task->in)),
        out(&row, static_cast<const cufftComplex *>(task->out));
    cufftHandle plan;
    CHECK(cufftPlanMany(&plan, task->axes, sides, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, 1));
    while (task->again()) {
        for (int call = 0; call < task->queued; call++)
            CHECK(cufftExecC2C(plan, in.pixels, out.pixels, CUFFT_FORWARD));
        CHECK(cudaDeviceSynchronize());
    }
    out.read(task->out);
    CHECK(cufftDestroy(plan));
}

static void copy(const Task *task) {
    Plane<uint8_t> in(task, task->in), out(task);
    while (task->again()) {
        for (int call = 0; call < task->queued; call++)
            CHECK(cudaMemcpy(out.pixels, in.pixels, in.pitch * in.rows, cudaMemcpyDefault));
        CHECK(cudaDeviceSynchronize());
    }
    out.read(task->out);
}

const Peer peers[] = {{"NPP FilterGaussBorder (sigma 1)", "gauss", 14, gauss},
                      {"NPP FilterSobelHorizBorder (one direction)", "sobel", 0, sobel},
                      {"CUB HistogramEven", "count", 0, count},
                      {"CUB RadixSort", "select i32", 0, sort<int32_t>},
                      {"CUB RadixSort", "select f32", 0, sort<float>},
                      {"CUB RadixSort", "ranks i32", 0, sort<int32_t>},
                      {"cuFFT", "fft", 2e-6, fft},
                      {"a copy (cudaMemcpy)", "copy", 0, copy},
                      {}};
