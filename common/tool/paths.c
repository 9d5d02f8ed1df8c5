#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path), tail = strlen(suffix);
    return length >= tail && strcasecmp(path + length - tail, suffix) == 0;
}

void reserve_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0) // every use of the stand-in fails
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void output_check(const char *path, const char *input) {
    if (strcmp(path, "-") == 0)
        return;
    struct stat out, in;
    bool exists = stat(path, &out) == 0;
    if (!*path || has_suffix(path, "/") || (exists && S_ISDIR(out.st_mode)))
        fail("%s: is a folder; name a file", path);
    if (exists && input && !(strcmp(input, "-") ? stat(input, &in) : fstat(STDIN_FILENO, &in)) &&
        S_ISREG(in.st_mode) && in.st_dev == out.st_dev && in.st_ino == out.st_ino)
        fail("%s: is the input %s; choose another name for the output", path, input);
    char *copy = format_text("%s", path);
    bool is_descriptor = strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/", 6) == 0;
    bool is_renamed = lstat(path, &out) != 0 || S_ISREG(out.st_mode);
    if (is_descriptor
            ? !exists
            : (exists && access(path, W_OK)) || (is_renamed && access(dirname(copy), W_OK | X_OK)))
        fail("%s: cannot write: %s", path, strerror(errno));
    free(copy);
}

// Each ending, and the program of Netpbm that makes such a file from a PGM image.
static const char *const endings[][2] = {
    {".png", "pnmtopng"},   {".jpg", "pnmtojpeg"}, {".jpeg", "pnmtojpeg"}, {".tif", "pnmtotiff"},
    {".tiff", "pnmtotiff"}, {".bmp", "ppmtobmp"},  {".gif", "pamtogif"},   {".svg", NULL},
    {".pdf", NULL},         {".webp", NULL},       {".npy", NULL},         {".csv", NULL},
    {".txt", NULL},         {".pgm", NULL}};

void check_ending(const char *path, Written format) {
    static const char *const names[] = {"a PGM image", "an SVG drawing", "raw complex float32"};
    static const char *const own[] = {".pgm", ".svg", ".raw"};
    for (size_t i = 0; i < COUNT(endings) && !has_suffix(path, own[format]); i++)
        if (has_suffix(path, endings[i][0]) && format == AS_PGM && endings[i][1])
            notice("%s: will hold a PGM image, whatever its name; convert it with Netpbm: %s '%s' "
                   "> converted%s",
                   path, endings[i][1], path, endings[i][0]);
        else if (has_suffix(path, endings[i][0]))
            notice("%s: will hold %s, whatever its name; let the name end in %s", path,
                   names[format], own[format]);
}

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
