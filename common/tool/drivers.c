#include "drivers.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

// Where PoCL will look. It is NULL where PoCL takes a temporary folder by itself.
static char *usual_cache(void) {
    const char *folder = setting("POCL_CACHE_DIR");
    if (folder)
        return format_text("%s", folder);
    if ((folder = setting("XDG_CACHE_HOME")))
        return format_text("%s/pocl/kcache", folder);
    return (folder = getenv("HOME")) ? format_text("%s/.cache/pocl/kcache", folder) : NULL;
}

// Whether the folder can be written, or else be made in the nearest one that exists.
static bool can_write_in(const char *folder) {
    char *path = format_text("%s%s/.", *folder == '/' ? "" : "./", folder), *slash;
    int status;
    while ((status = access(path, W_OK | X_OK)) && errno == ENOENT && (slash = strrchr(path, '/')))
        slash[slash == path] = 0; // the root keeps its slash, and exists
    free(path);
    return status == 0;
}

// The cache holds code that will be run, so nobody else may be able to write to it.
static bool make_private(const char *folder) {
    struct stat info;
    mkdir(folder, 0700);
    return lstat(folder, &info) == 0 && S_ISDIR(info.st_mode) && info.st_uid == geteuid() &&
           (info.st_mode & 0777) == 0700;
}

// PoCL compiles in a cache folder. If it cannot write there, it shows no device, or reports every
// kernel as faulty. It then gets a private temporary folder.
void provide_pocl_cache(void) {
    char *usual = usual_cache();
    if (usual && !can_write_in(usual)) {
        const char *temporary = setting("TMPDIR");
        char *spare = format_text("%s/opencl-labs-cache-%lu", temporary ? temporary : "/tmp",
                                  (unsigned long)geteuid());
        if (make_private(spare))
            setenv("POCL_CACHE_DIR", spare, 1);
        else
            notice("warning: PoCL cannot keep its kernels in %s or in %s; set POCL_CACHE_DIR to a "
                   "folder that you can write",
                   usual, spare);
        free(spare);
    }
    free(usual);
}

// Mesa 22.3 quietly ends a work-item's loops after 65,535 rounds. Mesa 25.0 passes our tests.
void warn_of_driver(const Device *device) {
    char driver[256];
    CHECK(clGetDeviceInfo(device->id, CL_DRIVER_VERSION, sizeof driver, driver, NULL));
    if (strstr(device->name, "llvmpipe") && strtol(driver, NULL, 10) < 25)
        notice("warning: llvmpipe of Mesa %s may give wrong results; use Mesa 25 or PoCL", driver);
}

// PoCL for i686 computes on the x87, which rounds a float only when it is stored.
bool has_excess_precision(const Device *device) {
    return strstr(device->name, "-i686-") != NULL;
}
