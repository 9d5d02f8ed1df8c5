#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path), tail = strlen(suffix);
    return length >= tail && strcasecmp(path + length - tail, suffix) == 0;
}

void keep_inheritance(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0) // every use of the stand-in fails
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    sigset_t ignored; // as by nohup. PoCL's compiler would start to catch them
    sigemptyset(&ignored);
    for (const int *number = (int[]){SIGHUP, SIGINT, SIGQUIT, 0}; *number; number++)
        if (signal(*number, SIG_DFL) == SIG_IGN)
            sigaddset(&ignored, *number);
    sigprocmask(SIG_BLOCK, &ignored, NULL);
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
            fail_usage("%s: would hold a PGM image. Write out.pgm, and convert it with Netpbm: %s "
                       "out.pgm > %s",
                       path, endings[i][1], shell_word(path));
        else if (has_suffix(path, endings[i][0]))
            fail_usage("%s: would hold %s; let the name end in %s", path, names[format],
                       own[format]);
}

void check_raw(const char *path, const char *start, size_t bytes) {
    bool is_text = bytes >= 8, is_utf16 = is_text && !memcmp(start, "\xFF\xFE", 2);
    size_t digits = 0, gaps = 0, foreign = 0; // a heading may have letters beyond ASCII
    for (const char *c = start; c < start + MIN(bytes, 256); c++) {
        digits += *c >= '0' && *c <= '9';
        gaps += *c && strchr(" \t\r\n,;", *c);
        foreign += (*c & 0x80) != 0;
        is_text &= (unsigned char)*c >= ' ' || (*c ? *c >= '\t' && *c <= '\r' : is_utf16);
    }
    if (bytes >= 12 && !memcmp(start, "\x93NUMPY", 6))
        fail("%s: is a NumPy .npy file, with a header; write the array with its tofile()", path);
    if (bytes >= 12 && !memcmp(start + 8, "WAVE", 4))
        fail("%s: is a WAV file; make raw floats with: sox %s -t f32 -c 1 out.f32", path,
             shell_word(path));
    if (is_text && digits > 0 && gaps > 0 && 8 * foreign <= digits + gaps)
        fail("%s: is text, not raw binary; NumPy's loadtxt() and tofile() convert it", path);
}

static const char *setting(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

FILE *temporary_file(void) {
    char *path = format_text("%s/%s-XXXXXX", setting("TMPDIR", "/tmp"), program_name);
    FILE *file = fdopen(mkstemp(path), "w+b");
    if (!file || unlink(path))
        fail("%s: cannot make this file; set TMPDIR to a folder that you can write", path);
    free(path);
    return file;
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
