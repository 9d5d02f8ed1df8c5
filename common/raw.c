#include "raw.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path), tail = strlen(suffix);
    return length >= tail && strcasecmp(path + length - tail, suffix) == 0;
}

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

void input_spool(FILE *file, const char *path, int64_t most) {
    FILE *copy = tmpfile();
    char bytes[1 << 16];
    for (size_t got;
         copy && !ferror(copy) && (got = fread(bytes, 1, MIN((int64_t)sizeof bytes, most), file));
         most -= (int64_t)got)
        fwrite(bytes, 1, got, copy);
    if (!copy || ferror(file) || fflush(file) || fflush(copy) || ferror(copy) ||
        dup2(fileno(copy), fileno(file)) < 0 || fseeko(file, 0, SEEK_SET))
        fail("%s: cannot be copied to a temporary file: %s; name a file, not a pipe", path,
             strerror(errno));
    fclose(copy);
}

void *read_all(const char *path, size_t limit, size_t *bytes) {
    FILE *file = input_open(path);
    int64_t known = input_left(file);
    char *data = NULL;
    *bytes = 0;
    limit = MIN(limit, SIZE_MAX / 2 - 1);
    for (size_t room = MAX(known, 1 << 16) + 1;; room = MIN(2 * room, limit + 1)) {
        if ((uint64_t)MAX(known, (int64_t)*bytes) > limit)
            fail("%s: is larger than the limit of %zu bytes", path, limit);
        if (data && feof(file))
            break;
        data = enlarge(data, *bytes, room + 1);
        *bytes += fread(data + *bytes, 1, room - *bytes, file);
        if (ferror(file))
            fail("%s: cannot read: %s", path, strerror(errno));
    }
    fclose(file);
    data[*bytes] = 0;
    return data;
}

static struct {
    FILE *file;
    char *path;
    char *hidden; // NULL for a device, a pipe or a descriptor, which is written directly
} outputs[4];
static volatile sig_atomic_t output_count, renaming;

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

// N, if the path names our own open descriptor N, which may be appending to a log. Otherwise -1.
static int descriptor_of(const char *path) {
    bool is_one = !strncmp(path, "/dev/fd/", 8) || !strncmp(path, "/proc/self/fd/", 14);
    return is_one ? (int)strtol(strrchr(path, '/') + 1, NULL, 10) : -1;
}

// The file that `path` stands for, even a new one, so that a link is written through and stays.
static char *resolve(const char *path) {
    char *real = format_text("%s", path), target[PATH_MAX];
    ssize_t length;
    for (int links = 0;
         descriptor_of(real) < 0 && (length = readlink(real, target, PATH_MAX - 1)) > 0; links++) {
        if (links == 40)
            fail("%s: cannot write: %s", path, strerror(ELOOP));
        target[length] = 0;
        char *link = real;
        real = beside(link, target);
        free(link);
    }
    return real;
}

// Whether `path` and `other` are one regular file. An `other` of "-" is the open file `standard`.
static bool same_file(const char *path, const char *other, int standard) {
    struct stat a, b;
    return stat(path, &a) == 0 &&
           (strcmp(other, "-") ? stat(other, &b) : fstat(standard, &b)) == 0 &&
           S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

void output_check(const char *path, const char *input) {
    struct stat out;
    if (strcmp(path, "-") == 0)
        return;
    bool exists = stat(path, &out) == 0;
    if (!*path || has_suffix(path, "/") || (exists && S_ISDIR(out.st_mode)))
        fail("%s: is a folder; name a file", path);
    if (input && same_file(path, input, STDIN_FILENO))
        fail("%s: is the input %s; choose another name for the output", path, input);
    char *real = resolve(path);
    int given = descriptor_of(real);
    bool renamed = !exists || S_ISREG(out.st_mode);
    if (given >= 0
            ? fcntl(given, F_GETFD) < 0
            : (exists && access(path, W_OK)) || (renamed && access(dirname(real), W_OK | X_OK)))
        fail("%s: cannot write: %s", path, strerror(errno));
    free(real);
}

FILE *output_open(const char *path) {
    if (strcmp(path, "-") == 0 || same_file(path, "-", STDOUT_FILENO)) // /dev/stdout, say
        return stdout;
    if (output_count == COUNT(outputs))
        fail("%s: too many outputs at once", path);
    if (output_count == 0) {
        atexit(discard_outputs);
        const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};
        for (size_t i = 0; i < COUNT(signals); i++)
            if (signal(signals[i], interrupted) == SIG_IGN)
                signal(signals[i], SIG_IGN);
        signal(SIGXFSZ, SIG_IGN); // a size limit then fails the write, like a full disk
    }
    struct stat old;
    bool exists = stat(path, &old) == 0;
    int i = output_count;
    outputs[i].path = resolve(path);
    int given = descriptor_of(outputs[i].path);
    bool renamed = given < 0 && (!exists || S_ISREG(old.st_mode));
    outputs[i].hidden = renamed ? beside(outputs[i].path, ".part-XXXXXX") : NULL;
    output_count++;
    int descriptor = renamed     ? mkstemp(outputs[i].hidden)
                     : given < 0 ? open(path, O_WRONLY)
                                 : dup(given);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file)
        fail("%s: cannot write: %s", path, strerror(errno));
    mode_t mask = umask(0);
    umask(mask);
    if (renamed && exists &&
        (fchown(descriptor, -1, old.st_gid) | fchown(descriptor, old.st_uid, -1)))
        notice("%s: its owner or group cannot be kept", path);
    if (renamed)
        fchmod(descriptor, exists ? old.st_mode & 0777 : 0666 & ~mask);
    return outputs[i].file = file;
}

bool output_is_hidden(const FILE *file) {
    for (int i = 0; i < output_count; i++)
        if (outputs[i].file == file)
            return outputs[i].hidden;
    return false;
}

void outputs_commit(void) {
    if (fflush(stdout) || ferror(stdout))
        fail("stdout: cannot write: %s", strerror(errno));
    for (int i = 0; i < output_count; i++)
        if (ferror(outputs[i].file) || fclose(outputs[i].file))
            fail("%s: cannot write: %s", outputs[i].path, strerror(errno));
    renaming = true;
    for (int i = 0; i < output_count; i++)
        if (outputs[i].hidden && rename(outputs[i].hidden, outputs[i].path))
            fail("%s: cannot write: %s", outputs[i].path, strerror(errno));
    while (output_count > 0) {
        output_count--;
        free(outputs[output_count].hidden);
        free(outputs[output_count].path);
    }
    renaming = false;
}
