#include "drivers.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *setting(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

// PoCL compiles in a cache folder. If it cannot write there, it shows no device, or reports every
// kernel as faulty. It then gets a temporary folder, to which nobody else may write code.
void provide_pocl_cache(void) {
    char *home = format_text("%s/.cache", setting("HOME", "/tmp"));
    char *spare = format_text("%s/opencl-labs-cache-%u", setting("TMPDIR", "/tmp"), geteuid());
    const char *usual = setting("POCL_CACHE_DIR", setting("XDG_CACHE_HOME", home));
    struct stat info;
    mkdir(usual, 0700);
    if (access(usual, W_OK | X_OK) && (usual == home || errno != ENOENT)) { // PoCL makes the rest
        mkdir(spare, 0700);
        if (!lstat(spare, &info) && info.st_uid == geteuid() && info.st_mode == (S_IFDIR | 0700))
            setenv("POCL_CACHE_DIR", spare, 1);
        else
            notice("warning: PoCL cannot keep its kernels in %s; set POCL_CACHE_DIR", usual);
    }
    free(home);
    free(spare);
}

// Mesa 22.3 quietly ends a work-item's loops after 65,535 rounds. Mesa 25.0 passes our tests.
Device *open_with_workarounds(const char *selector) {
    provide_pocl_cache();
    Device *device = device_open(selector);
    char driver[256];
    CHECK(clGetDeviceInfo(device->id, CL_DRIVER_VERSION, sizeof driver, driver, NULL));
    if (strstr(device->name, "llvmpipe") && strtol(driver, NULL, 10) < 25)
        notice("warning: llvmpipe of Mesa %s may give wrong results; use Mesa 25 or PoCL", driver);
    return device;
}

// PoCL for i686 computes on the x87, which rounds a float only when it is stored.
bool has_excess_precision(const Device *device) {
    return strstr(device->name, "-i686-") != NULL;
}
