#include "raw.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *input_open(const char *path) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    struct stat info;
    if (!file || fstat(fileno(file), &info))
        fail("%s: cannot read: %s", path, strerror(errno));
    if (S_ISDIR(info.st_mode))
        fail("%s: is a folder; name a file", path);
    return file;
}

int64_t input_left(FILE *file) {
    struct stat info;
    return fstat(fileno(file), &info) || !S_ISREG(info.st_mode) ? -1 : info.st_size - ftello(file);
}

void input_read(FILE *file, const char *path, void *data, size_t bytes) {
    if (fread(data, 1, bytes, file) != bytes)
        fail("%s: %s", path, ferror(file) ? strerror(errno) : "is cut short; copy it again");
}

void *read_all(const char *path, size_t limit, size_t *bytes) {
    FILE *file = input_open(path);
    int64_t known = input_left(file);
    char *data = NULL;
    *bytes = 0;
    limit = MIN(limit, SIZE_MAX / 2 - 1);
    while ((uint64_t)MAX(known, (int64_t)*bytes) <= limit && !feof(file) && !ferror(file)) {
        size_t room = MIN(MAX((uint64_t)MAX(known, 1 << 16), 2 * *bytes), limit) + 1;
        data = enlarge(data, *bytes, room + 1);
        *bytes += fread(data + *bytes, 1, room - *bytes, file);
    }
    if (ferror(file))
        fail("%s: cannot read: %s", path, strerror(errno));
    if (!data || *bytes > limit)
        fail("%s: is larger than the limit of %zu bytes", path, limit);
    fclose(file);
    data[*bytes] = 0;
    return data;
}

typedef struct {
    FILE *file;
    char *path;   // of the file itself, so that a link to it stays
    char *hidden; // NULL for a device, a pipe or a descriptor, which is written directly
} Output;

static Output outputs[4];
static volatile sig_atomic_t output_count, renaming;

static _Noreturn void cannot_write(const char *path) {
    fail("%s: cannot write: %s", path, strerror(errno));
}

static void discard_outputs(void) {
    for (int i = 0; i < output_count; i++)
        if (outputs[i].hidden)
            unlink(outputs[i].hidden);
}

static void interrupted(int signal_number) {
    if (renaming) // the work is done, and a header must not part from its data
        return;
    discard_outputs();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

// The path of `name` in the folder of `path`.
static char *beside(const char *path, const char *name) {
    const char *slash = *name == '/' ? NULL : strrchr(path, '/');
    return format_text("%.*s%s", slash ? (int)(slash - path) + 1 : 0, path, name);
}

// Follows links, even to a file that is new. /dev/fd/N may be appending to a log, so it is shared.
static int create(Output *out, bool is_regular) {
    char *path = out->path, target[PATH_MAX] = {0};
    if (strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/self/fd/", 14) == 0)
        return dup((int)strtol(strrchr(path, '/') + 1, NULL, 10));
    if (readlink(path, target, PATH_MAX - 1) <= 0)
        return is_regular ? mkstemp(out->hidden = beside(path, ".part-XXXXXX"))
                          : open(path, O_WRONLY);
    out->path = beside(path, target);
    free(path);
    return create(out, is_regular);
}

FILE *output_open(const char *path) {
    struct stat old, standard;
    bool exists = stat(path, &old) == 0;
    if (strcmp(path, "-") == 0 ||
        (exists && fstat(STDOUT_FILENO, &standard) == 0 && old.st_dev == standard.st_dev &&
         old.st_ino == standard.st_ino && S_ISREG(old.st_mode)))
        return stdout;
    if (!exists && errno == ELOOP)
        cannot_write(path);
    if (output_count == COUNT(outputs))
        fail("%s: too many outputs at once", path);
    if (output_count == 0)
        atexit(discard_outputs);
    for (const int *number = (int[]){SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, 0}; *number;
         number++)
        if (signal(*number, interrupted) == SIG_IGN)
            signal(*number, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // a size limit then fails the write, like a full disk

    Output *out = &outputs[output_count];
    *out = (Output){.path = format_text("%s", path)};
    output_count++;
    int descriptor = create(out, !exists || S_ISREG(old.st_mode));
    if (descriptor < 0 || !(out->file = fdopen(descriptor, "wb")))
        cannot_write(path);
    mode_t mask = umask(0);
    umask(mask);
    if (out->hidden && exists &&
        (fchown(descriptor, -1, old.st_gid) | fchown(descriptor, old.st_uid, -1)))
        notice("%s: its owner or group cannot be kept", path);
    if (out->hidden)
        fchmod(descriptor, exists ? old.st_mode & 0777 : 0666 & ~mask);
    return out->file;
}

void outputs_commit(void) {
    if (fflush(stdout) || ferror(stdout))
        cannot_write("stdout");
    for (int i = 0; i < output_count; i++)
        if (ferror(outputs[i].file) || fclose(outputs[i].file))
            cannot_write(outputs[i].path);
    renaming = true;
    for (int i = 0; i < output_count; i++)
        if (outputs[i].hidden && rename(outputs[i].hidden, outputs[i].path))
            cannot_write(outputs[i].path);
    for (; output_count > 0; output_count--) {
        free(outputs[output_count - 1].hidden);
        free(outputs[output_count - 1].path);
    }
    renaming = false;
}
