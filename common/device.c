// Finds a device, opens it, and compiles kernels for it.
#include "device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64 };

#define ASK(what, answer) CHECK(clGetDeviceInfo(id, what, sizeof(answer), &(answer), NULL))

static Device describe(cl_platform_id platform, cl_device_id id) {
    Device device = {platform, id};
    cl_device_type type;
    cl_uint units, vendor;
    cl_ulong memory, buffer, local;
    size_t sides[16]; // of a work-group; a device has at least three
    ASK(CL_DEVICE_NAME, device.name);
    ASK(CL_DEVICE_TYPE, type);
    ASK(CL_DEVICE_VENDOR_ID, vendor);
    ASK(CL_DEVICE_MAX_COMPUTE_UNITS, units);
    ASK(CL_DEVICE_MAX_WORK_GROUP_SIZE, device.max_group);
    ASK(CL_DEVICE_MAX_WORK_ITEM_SIZES, sides);
    ASK(CL_DEVICE_GLOBAL_MEM_SIZE, memory);
    ASK(CL_DEVICE_MAX_MEM_ALLOC_SIZE, buffer);
    ASK(CL_DEVICE_LOCAL_MEM_SIZE, local);
    device.kind = type & CL_DEVICE_TYPE_CPU ? "cpu" : type & CL_DEVICE_TYPE_GPU ? "gpu" : "other";
    device.is_cpu = device.shares_memory = type & CL_DEVICE_TYPE_CPU;
    device.is_nvidia = vendor == 0x10DE;
    device.units = units;
    device.max_group = MIN(device.max_group, sides[0]);
    device.max_height = sides[1];
    device.memory = MIN(memory, SIZE_MAX);
    device.max_buffer = MIN(buffer, SIZE_MAX);
    device.max_local = local;
    return device;
}

// PoCL 7.0 and 7.1 have two optimizations that give wrong results, and both are switched off here
// unless the user has set them. One adds barriers to loops: it breaks a loop that changes an array
// in place, and hides a student's missing barrier. The other loads a value again after a barrier,
// when the memory may have changed.
static void configure_pocl(void) {
    setenv("POCL_FORCE_PARALLEL_OUTER_LOOP", "0", 0);
    setenv("POCL_PREGION_VALUE_REMAT", "0", 0);
    // The cache does not tell those settings apart, but it does tell build options apart.
    setenv("POCL_EXTRA_BUILD_FLAGS", "-DOPENCL_LABS", 0);
}

// A platform is one vendor's driver. Collects the devices of them all.
static size_t find_devices(Device devices[MAX_DEVICES]) {
    configure_pocl();
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;
    size_t count = 0;
    for (cl_uint p = 0; p < MIN(platform_count, MAX_PLATFORMS); p++) {
        cl_device_id ids[MAX_DEVICES];
        cl_uint found = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &found))
            continue; // a driver whose hardware is absent
        for (cl_uint d = 0; d < found && count < MAX_DEVICES; d++)
            devices[count++] = describe(platforms[p], ids[d]);
    }
    if (count == 0)
        fail("no OpenCL device: install your GPU's driver or PoCL ('make setup', or the package "
             "pocl-opencl-icd); --variant reference needs neither. If PoCL is installed, set "
             "POCL_CACHE_DIR to a folder that you can write");
    return count;
}

void device_list(void) {
    Device devices[MAX_DEVICES];
    size_t count = find_devices(devices);
    for (size_t i = 0; i < count; i++)
        printf("%zu\t%s\t%s\n", i, devices[i].kind, devices[i].name);
}

static bool matches(const Device *device, size_t index, const char *selector) {
    if (strcasecmp(selector, "cpu") == 0 || strcasecmp(selector, "gpu") == 0)
        return strcasecmp(selector, device->kind) == 0;
    // "4090" is part of a name, but a wrong index such as "1" must not find "avx512".
    if (strlen(selector) <= 2 && strspn(selector, "0123456789") == strlen(selector))
        return strtoul(selector, NULL, 10) == index;
    const char *part = device->name;
    while (*part && strncasecmp(part, selector, strlen(selector)) != 0)
        part++;
    return *part;
}

// What the device lacks of the things that these programs need, or NULL.
static const char *lack(cl_device_id id) {
    char version[256], profile[256], extensions[1 << 14] = "cles_khr_int64";
    cl_bool compiler, little_endian;
    cl_device_fp_config floats, needed = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
    ASK(CL_DEVICE_OPENCL_C_VERSION, version);
    ASK(CL_DEVICE_COMPILER_AVAILABLE, compiler);
    ASK(CL_DEVICE_ENDIAN_LITTLE, little_endian);
    ASK(CL_DEVICE_SINGLE_FP_CONFIG, floats);
    ASK(CL_DEVICE_PROFILE, profile);
    if (strcmp(profile, "FULL_PROFILE") != 0) // which always has 64-bit integers
        ASK(CL_DEVICE_EXTENSIONS, extensions);
    return !compiler                               ? "a compiler"
           : strcmp(version, "OpenCL C 1.2") < 0   ? "OpenCL C 1.2"
           : !little_endian                        ? "little-endian numbers"
           : !strstr(extensions, "cles_khr_int64") ? "64-bit integers"
           : (floats & needed) != needed           ? "floats that round to nearest and have NaN"
                                                   : NULL;
}

// The first match that will do. By default a GPU matches, and in a second pass any other device.
static Device choose(const char *selector) {
    Device devices[MAX_DEVICES];
    size_t count = find_devices(devices), refused = 0;
    const char *wanted = selector ? selector : getenv("OPENCL_DEVICE");
    bool any = !wanted || !*wanted;
    for (int pass = 1; pass <= (any ? 2 : 1); pass++) {
        for (size_t i = 0; i < count; i++) {
            if (matches(&devices[i], i, any ? "gpu" : wanted) != (pass == 1))
                continue;
            const char *missing = lack(devices[i].id);
            if (!missing)
                return devices[i];
            notice("passing over %s, which lacks %s", devices[i].name, missing);
            refused++;
        }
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
    cl_context_properties owner[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)device->platform,
                                     0};
    device->context = clCreateContext(owner, 1, &device->id, NULL, NULL, &status);
    CHECK_STATUS(clCreateContext, status);
    device->queue =
        clCreateCommandQueue(device->context, device->id, CL_QUEUE_PROFILING_ENABLE, &status);
    CHECK_STATUS(clCreateCommandQueue, status);
    return device;
}

void device_close(Device *device) {
    CHECK(clReleaseCommandQueue(device->queue));
    CHECK(clReleaseContext(device->context));
    free(device);
}

size_t device_group(const Device *device, size_t wanted) {
    while (wanted > device->max_group)
        wanted /= 2;
    return wanted;
}

bool device_allows(Device *device, cl_kernel kernel, size_t group) {
    if (device->is_nvidia) // whose driver says 256, whatever the kernel
        return true;
    size_t most;
    CHECK(clGetKernelWorkGroupInfo(kernel, device->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof most,
                                   &most, NULL));
    if (group <= MAX(most, 1))
        return true;
    device->max_group = MIN(device->max_group, MAX(most, 1));
    return false;
}

void device_require(const Device *device, size_t bytes) {
    if (bytes > device->max_buffer)
        fail("this needs a buffer of %zu bytes, but the largest on %s has %zu; try another "
             "--device or --variant",
             bytes, device->name, device->max_buffer);
}

// Prints the file and line that line `number` of a source with #line marks came from.
static void print_place(const char *source, long number) {
    const char *mark = source;
    long line = 0;
    for (const char *at = source; --number > 0 && (at = strchr(at, '\n')); line++) {
        if (strncmp(++at, "#line ", 6) == 0) {
            mark = at;
            line = -1;
        }
    }
    char *name;
    line += strtol(mark + 6, &name, 10) - 1;
    fprintf(stderr, "%.*s:%ld", (int)strcspn(name + 2, "\"\n"), name + 2, line);
}

// NVIDIA's compiler ignores #line and calls all the text "<kernel>". It also warns of every kernel
// that it is "overriding noinline", which tells the author nothing.
static void print_log(cl_program handle, cl_device_id id, const char *source) {
    size_t size;
    CHECK(clGetProgramBuildInfo(handle, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size));
    char *log = allocate(size + 1, 1);
    CHECK(clGetProgramBuildInfo(handle, id, CL_PROGRAM_BUILD_LOG, size + 1, log, NULL));
    log[size] = 0;
    for (char *line = strtok(log, "\n"); line; line = strtok(NULL, "\n")) {
        if (strncmp(line, "<kernel>:", 9) == 0 && strncmp(source, "#line ", 6) == 0)
            print_place(source, strtol(line + 9, &line, 10));
        if (!strstr(line, "overriding noinline"))
            fprintf(stderr, "%s\n", line);
    }
    free(log);
}

cl_program device_build(const Device *device, const char *name, const char *source,
                        const char *options) {
    cl_int status;
    cl_program program = clCreateProgramWithSource(device->context, 1, &source, NULL, &status);
    CHECK_STATUS(clCreateProgramWithSource, status);
    status = clBuildProgram(program, 1, &device->id, options, NULL, NULL);
    if (status != CL_SUCCESS || strncmp(options, "-w ", 3) != 0)
        print_log(program, device->id, source);
    if (status == CL_BUILD_PROGRAM_FAILURE)
        fail("%s does not compile for %s; see the log above", name, device->name);
    CHECK_STATUS(clBuildProgram, status);
    return program;
}
