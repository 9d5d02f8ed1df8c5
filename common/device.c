#define _GNU_SOURCE 1 // for strcasestr
#include "device.h"

#include <stdio.h>
#include <string.h>

#define ASK(what, answer) CHECK(clGetDeviceInfo(id, what, sizeof(answer), &(answer), NULL))

static uint64_t ask_number(cl_device_id id, cl_device_info what) {
    uint64_t number = 0; // of which the answer may fill only the low half
    ASK(what, number);
    return number;
}

static Device describe(cl_platform_id platform, cl_device_id id) {
    Device device = {platform, id};
    size_t sides[16]; // of a work-group; a device has at least three
    ASK(CL_DEVICE_NAME, device.name);
    ASK(CL_DEVICE_MAX_WORK_ITEM_SIZES, sides);
    cl_device_type type = ask_number(id, CL_DEVICE_TYPE);
    device.units = ask_number(id, CL_DEVICE_MAX_COMPUTE_UNITS);
    if (type & CL_DEVICE_TYPE_GPU && device.units > 1) // Oclgrind claims to be a CPU as well
        type = CL_DEVICE_TYPE_GPU;
    device.kind = type & CL_DEVICE_TYPE_CPU ? "cpu" : type & CL_DEVICE_TYPE_GPU ? "gpu" : "other";
    device.is_cpu = device.shares_memory = type & CL_DEVICE_TYPE_CPU;
    char maker[256]; // of the driver: PoCL can also drive NVIDIA's GPUs
    CHECK(clGetPlatformInfo(platform, CL_PLATFORM_VENDOR, sizeof maker, maker, NULL));
    device.is_nvidia = strstr(maker, "NVIDIA");
    device.max_group = MIN(ask_number(id, CL_DEVICE_MAX_WORK_GROUP_SIZE), sides[0]);
    device.max_height = sides[1];
    device.memory = MIN(ask_number(id, CL_DEVICE_GLOBAL_MEM_SIZE), SIZE_MAX);
    device.max_buffer = MIN(ask_number(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE), SIZE_MAX);
    device.max_local = ask_number(id, CL_DEVICE_LOCAL_MEM_SIZE);
    return device;
}

size_t find_devices(Device devices[MAX_DEVICES]) {
    // Two optimizations of PoCL 7 give wrong results. tool/README.md explains these settings.
    setenv("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", 0);
    setenv("POCL_PREGION_VALUE_REMAT", "0", 0);
    setenv("POCL_EXTRA_BUILD_FLAGS", "-DOPENCL_LABS", 0);
    cl_platform_id platforms[MAX_DEVICES] = {0};
    clGetPlatformIDs(MAX_DEVICES - 1, platforms, NULL); // which fails if there is none
    size_t count = 0;
    for (const cl_platform_id *platform = platforms; *platform; platform++) {
        cl_device_id ids[MAX_DEVICES] = {0};
        clGetDeviceIDs(*platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, NULL); // and so does this
        for (size_t i = 0; count < MAX_DEVICES && ids[i]; i++)
            devices[count++] = describe(*platform, ids[i]);
    }
    if (count == 0)
        fail("no OpenCL device: install your GPU's driver or PoCL ('make setup', or the package "
             "pocl-opencl-icd); --variant reference needs neither. If PoCL is installed, set "
             "POCL_CACHE_DIR to a folder that you can write");
    return count;
}

static bool matches(const Device *device, size_t index, const char *selector) {
    if (strcasecmp(selector, "cpu") == 0 || strcasecmp(selector, "gpu") == 0)
        return strcasecmp(selector, device->kind) == 0;
    // "4090" is part of a name, but a wrong index such as "1" must not find "avx512".
    bool is_index = strlen(selector) <= 2 && strspn(selector, "0123456789") == strlen(selector);
    return is_index ? strtoul(selector, NULL, 10) == index : !!strcasestr(device->name, selector);
}

// What the device lacks of the things that these programs need, or NULL.
static const char *lack(cl_device_id id, const char *name) {
    char version[256], driver[256], profile[256], extensions[1 << 14] = "cles_khr_int64";
    ASK(CL_DEVICE_OPENCL_C_VERSION, version);
    ASK(CL_DRIVER_VERSION, driver);
    ASK(CL_DEVICE_PROFILE, profile);
    if (strcmp(profile, "FULL_PROFILE") != 0) // which always has 64-bit integers
        ASK(CL_DEVICE_EXTENSIONS, extensions);
    uint64_t odd_floats =
        (CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN) & ~ask_number(id, CL_DEVICE_SINGLE_FP_CONFIG);
    return !ask_number(id, CL_DEVICE_COMPILER_AVAILABLE)               ? "a compiler"
           : strcmp(version, "OpenCL C 1.2") < 0                       ? "OpenCL C 1.2"
           : !ask_number(id, CL_DEVICE_ENDIAN_LITTLE)                  ? "little-endian numbers"
           : !strstr(extensions, "cles_khr_int64")                     ? "64-bit integers"
           : strstr(name, "llvmpipe") && strtol(driver, NULL, 10) < 25 ? "the fixes of Mesa 25"
           : odd_floats ? "floats that round to nearest and have NaN"
                        : NULL;
}

// The first match that will do. By default a GPU matches, and in a second pass any other device.
static Device choose(const char *selector) {
    Device devices[MAX_DEVICES];
    size_t count = find_devices(devices), refused = 0;
    const char *wanted = selector ? selector : getenv("OPENCL_DEVICE");
    bool any = !wanted || !*wanted;
    for (int pass = 1; pass <= (any ? 2 : 1); pass++)
        for (size_t i = 0; i < count; i++)
            if (matches(&devices[i], i, any ? "gpu" : wanted) == (pass == 1)) {
                if (!lack(devices[i].id, devices[i].name))
                    return devices[i];
                notice("passing over %s, which lacks %s", devices[i].name,
                       lack(devices[i].id, devices[i].name));
                refused++;
            }
    if (refused)
        fail("no device will do; choose another --device, or --variant reference");
    fail("no device matches %s'%s'; --list-devices shows what there is",
         selector ? "--device " : "OPENCL_DEVICE=", wanted);
}

Device *device_open(const char *selector) {
    Device *device = allocate(1, sizeof *device);
    *device = choose(selector);
    cl_int status;
    cl_context_properties owner[3] = {CL_CONTEXT_PLATFORM, (cl_context_properties)device->platform};
    cl_context context = device->context = clCreateContext(owner, 1, &device->id, 0, 0, &status);
    CHECK_STATUS(clCreateContext, status);
    device->queue = clCreateCommandQueue(context, device->id, CL_QUEUE_PROFILING_ENABLE, &status);
    CHECK_STATUS(clCreateCommandQueue, status);
    return device;
}

void device_close(Device *device) {
    CHECK(clReleaseCommandQueue(device->queue));
    CHECK(clReleaseContext(device->context));
    free(device);
}

size_t device_group(const Device *device, size_t wanted) {
    return wanted <= device->max_group ? wanted : device_group(device, wanted / 2);
}

void device_require(const Device *device, size_t bytes) {
    if (bytes > device->max_buffer)
        fail("this needs a buffer of %zu bytes, but the largest on %s has %zu; try another "
             "--device or --variant",
             bytes, device->name, device->max_buffer);
}

void check_build(const Device *device, const char *name, cl_int status, const char *log) {
    if (status && strstr(log, "unknown target CPU"))
        fail("this PoCL is too old for this CPU; install PoCL 3, as in Debian 12 or Ubuntu 24.04");
    if (status == CL_BUILD_PROGRAM_FAILURE)
        fail_with(status, "%s does not compile for %s; see the log above", name, device->name);
    CHECK_STATUS(clBuildProgram, status);
}

cl_program device_build(const Device *device, const char *name, const char *source,
                        const char *options) {
    static char log[1 << 20];
    cl_int status;
    cl_program program = clCreateProgramWithSource(device->context, 1, &source, NULL, &status);
    CHECK_STATUS(clCreateProgramWithSource, status);
    status = clBuildProgram(program, 1, &device->id, options, NULL, NULL);
    if (!clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL))
        fputs(log, stderr);
    check_build(device, name, status, log);
    return program;
}
