// Oclgrind reads its settings from the environment.
#include "simulate.h"

#include <fcntl.h>

char *descriptor_path(int descriptor) {
    return format_text("/dev/fd/%d", descriptor);
}

// With one thread, the work-groups run in order, and so the counts are the same on every run.
// Oclgrind's own clamp() is wrong for a vector between two scalars.
void pose_as_gpu(const char *plugin_path, FILE *counts, Optimization optimization) {
    static const char *const flags[] = {
        [UNROLLED] = "-O3", [USUAL] = "", [LITERAL] = "-cl-opt-disable"};
    int plugin = open(plugin_path, O_RDONLY); // LD_PRELOAD cannot take a path with a space
    if (plugin < 0)
        fail("cannot open %s; build it with: make simulator", plugin_path);
    const char *settings[][2] = {
        {"OPENCL_DEVICE", "oclgrind"},
        {"OCLGRIND_PLUGINS", descriptor_path(plugin)},
        {"OCLGRIND_NUM_THREADS", "1"},
        {"OCLGRIND_COMPUTE_UNITS", "132"},
        {"OCLGRIND_MAX_WGSIZE", "1024"},
        {"OCLGRIND_LOCAL_MEM_SIZE", "49152"},
        {"OCLGRIND_GLOBAL_MEM_SIZE", "2147483648"},
        {"OCLGRIND_BUILD_OPTIONS",
         format_text("%s -Dclamp(x,low,high)=min(max(x,low),high)", flags[optimization])},
        {"SIMULATE_COUNTS", descriptor_path(fileno(counts))}};
    for (size_t i = 0; i < COUNT(settings); i++)
        setenv(settings[i][0], settings[i][1], 1);
}
