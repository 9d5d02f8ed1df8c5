// Confines a student's code, and the programs that read a student's files. In bubblewrap it sees
// only the system's programs, the course's headers and its own files, and has no network.
#include "process.h"

#include <fnmatch.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

extern char **environ;    // NOLINT(readability-redundant-declaration): macOS does not declare it
static char *words[2048]; // of the command that is being put together
static size_t word_count;

static void add_words(char *const *more) {
    for (; *more; more++) {
        if (word_count == COUNT(words) - 1)
            fail("too many files for the sandbox");
        words[word_count++] = *more;
    }
}
#define ADD(...) add_words((char *[]){__VA_ARGS__, NULL})

// Only the settings of the compiler, the drivers and the checker pass.
static void clear_environment(void) {
    static const char *const kept[] = {"PATH=*",
                                       "LD_LIBRARY_PATH=*",
                                       "CC=*",
                                       "CFLAGS=*",
                                       "CPPFLAGS=*",
                                       "DATA=*",
                                       "OCL*",
                                       "OPENCL_*",
                                       "RUSTICL_*",
                                       "*_VISIBLE_DEVICES=*",
                                       "POCL_*",
                                       "CHECKER_STATE=*",
                                       "SIMULATE_COUNTS=*"};
    char **to = environ;
    for (char **from = environ; *from; from++) {
        bool passes = false;
        for (size_t i = 0; i < COUNT(kept); i++)
            passes |= fnmatch(kept[i], *from, 0) == 0;
        if (passes)
            *to++ = *from;
    }
    *to = NULL;
    unsetenv("POCL_CACHE_DIR");
}

// The path is mounted under the name that it has outside, so that messages stay true.
static void add_path(char *how, const char *path) {
    char *whole =
        *path == '/' ? format_text("%s", path) : format_text("%s/%s", getcwd(NULL, 0), path);
    for (const char *slash = whole; (slash = strchr(slash + 1, '/'));)
        ADD("--dir", format_text("%.*s", (int)(slash - whole), whole));
    ADD(how, whole, whole);
}

static void add_matches(char *how, const char *pattern) {
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    struct stat info;
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (lstat(found.gl_pathv[i], &info) == 0 && !S_ISLNK(info.st_mode))
            add_path(how, found.gl_pathv[i]);
}

// The course, the class or the home folder may lie among the system's programs.
static void hide(const char *path) {
    char *real = path ? realpath(path, NULL) : NULL;
    if (real && (strncmp(real, "/usr/", 5) == 0 || strncmp(real, "/opt/", 5) == 0))
        ADD("--size", "4096", "--tmpfs", real);
}

static void add_system(const Options *options) {
    static char *const system[] = {"/usr",
                                   "/bin",
                                   "/sbin",
                                   "/lib",
                                   "/lib32",
                                   "/lib64",
                                   "/opt",
                                   "/sys",
                                   "/etc/ld.so.cache",
                                   "/etc/alternatives",
                                   "/etc/OpenCL"};
    ADD("--proc", "/proc", "--dev", "/dev", "--perms", "1777", "--size", "536870912", "--tmpfs",
        "/tmp");
    for (size_t i = 0; i < COUNT(system); i++) {
        char *real = realpath(system[i], NULL);
        if (real && strncmp(real, "/usr/", 5) == 0)
            ADD("--symlink", real, system[i]);
        else
            add_path("--ro-bind-try", system[i]);
    }
    add_matches("--dev-bind", "/dev/nvidia*");
    add_matches("--dev-bind", "/dev/dri");
    add_matches("--dev-bind", "/dev/kfd");
    hide(getenv("HOME"));
    hide(format_text("%s/..", options->chapters[0]));
    hide(options->class_folder);
    const char *vendors = getenv("OCL_ICD_VENDORS"),
               *end = vendors ? strstr(vendors, "/etc/OpenCL") : NULL;
    if (end && end > vendors) // a driver that is installed under a prefix of its own
        add_path("--ro-bind-try", format_text("%.*s", (int)(end - vendors), vendors));
    if (getenv("DATA") && *getenv("DATA"))
        add_path("--ro-bind-try", getenv("DATA"));
}

// Root is exempt from the limit on processes, so it always becomes nobody.
char **confine(const Options *options, char *const *command, const char *const *readable,
               const char *writable) {
    bool is_root = geteuid() == 0;
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    if (is_root && writable)
        chmod(writable, 0777);
    ADD("timeout", "-s", "KILL", format_text("%d", 20 * options->seconds));
    if (options->sandbox == BUBBLEWRAP) {
        ADD("bwrap", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts",
            "--die-with-parent", "--new-session");
        if (is_root)
            ADD("--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID");
        else
            ADD("--unshare-user");
        add_system(options);
        add_path("--dir", ".");
        word_count--; // --dir takes one path
        for (; *readable; readable++)
            if (has_suffix(*readable, "*.h"))
                add_matches("--ro-bind", *readable);
            else
                add_path("--ro-bind", *readable);
        if (writable)
            add_path("--bind", writable);
        ADD("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", getcwd(NULL, 0));
    }
    ADD("prlimit", format_text("--data=%lld", (4096LL + 32 * cores) << 20),
        format_text("--nproc=%ld", 256 + 4 * cores));
    if (is_root)
        ADD("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "--no-new-privs");
    add_words(command);
    clear_environment();
    setenv("HOME", "/tmp", 1);
    return words;
}
