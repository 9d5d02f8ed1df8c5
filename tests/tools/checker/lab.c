// Builds a lab's submission, and its solution. Only host.c and the .cl files are copied to a folder
// of their own, so nothing else that a student hands in has any effect.
#include "process.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char workshop[PATH_MAX]; // under the build folder, until the checker ends

bool is_lab_file(const char *name) {
    return *name != '.' && strcmp(name, "lab.h") != 0 && (strcmp(name, "host.c") == 0 || has_suffix(name, ".cl") || has_suffix(name, ".h"));
}

static bool has_host(const char *folder) {
    char *path = format_text("%s/host.c", folder);
    bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

// The one folder in `folder`, as an archive leaves it, or NULL.
static char *only_folder(const char *folder) {
    char *found = NULL;
    int count = 0;
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char *path = format_text("%s/%s", folder, entry->d_name);
        struct stat info;
        bool counts = *entry->d_name != '.' && strcmp(entry->d_name, "__MACOSX") != 0 &&
                      lstat(path, &info) == 0 && S_ISDIR(info.st_mode);
        if (counts && ++count == 1)
            found = path;
        else
            free(path);
    }
    if (listing)
        closedir(listing);
    if (count == 1)
        return found;
    free(found);
    return NULL;
}

// A student may hand in the whole hand-out or chapter, whose own host.c is not the lab's.
char *lab_folder(const char *chapter, const char *folder) {
    char *places[] = {format_text("%s/%s/lab", folder, file_name(chapter)),
                      format_text("%s/lab", folder), format_text("%s", folder)};
    char *reference = format_text("%s/kernels", folder), *found = NULL;
    bool is_plain = has_host(folder) && access(reference, F_OK) != 0;
    for (size_t i = 0; i < COUNT(places); i++) {
        if (!found && (!is_plain || i == 2) && has_host(places[i]))
            found = places[i];
        else
            free(places[i]);
    }
    char *inner = found ? NULL : only_folder(folder);
    if (inner)
        found = lab_folder(chapter, inner);
    free(inner);
    free(reference);
    return found;
}

char *lab_solution(const char *chapter) {
    char *folder = format_text("%s/../tests/solutions/%s", chapter, file_name(chapter));
    if (has_host(folder))
        return folder;
    free(folder);
    return NULL;
}

static void remove_folder(char *folder) {
    FILE *messages = new_file(0);
    run_command((char *[]){"rm", "-rf", folder, NULL}, messages);
    fclose(messages);
}

static void close_workshop(void) {
    remove_folder(workshop);
}

// Returns false, with the reason in `finding`, if the student's file cannot be read.
static bool copy_file(const char *from, const char *to, const char *name, Finding *finding) {
    const char *fault;
    char *path = format_text("%s/%s", from, name), *text = read_source(path, &fault);
    free(path);
    if (!text) {
        APPEND(finding->detail, "cannot read %s: %s\n", name, fault);
        return false;
    }
    path = format_text("%s/%s", to, name);
    FILE *copy = fopen(path, "w");
    if (!copy || fputs(text, copy) == EOF || fclose(copy))
        fail("cannot write %s: %s", path, strerror(errno));
    free(path);
    free(text);
    return true;
}

// Sets submission->built. Returns false, with the reason in its finding, if the host does not
// build.
static bool compile(const char *from, const char *name, Submission *submission) {
    Finding *finding = &submission->finding;
    char *to = submission->built;
    snprintf(to, sizeof submission->built, "%.*s/%s", PATH_MAX - 32, workshop, name);
    remove_folder(to);
    if (mkdir(to, 0700))
        fail("cannot make %s: %s", to, strerror(errno));
    DIR *listing = opendir(from);
    bool built = listing;
    if (!listing)
        APPEND(finding->detail, "cannot list the folder: %s\n", strerror(errno));
    for (const struct dirent *entry; built && (entry = readdir(listing));)
        built = !is_lab_file(entry->d_name) || copy_file(from, to, entry->d_name, finding);
    if (listing)
        closedir(listing);

    char *script = format_text("%s/../tests/tools/lab/compile.sh", submission->chapter);
    FILE *messages = new_file(0);
    built = built && run_command((char *[]){"sh", script, (char *)submission->chapter, to, NULL},
                                 messages) == 0;
    gather(messages, is_warning, submission->warnings, sizeof submission->warnings);
    if (!built)
        gather(messages, is_fault, finding->detail, sizeof finding->detail);
    finding->verdict = built ? PASSED : NO_BUILD;
    fclose(messages);
    free(script);
    return built;
}

// Returns the built solution's folder, or "" in a hand-out.
static const char *open_workshop(const Options *options, const char *chapter) {
    static Submission solution;
    if (*workshop)
        return solution.built;
    char *pattern = format_text("%s/%s/submission-XXXXXX", options->build, file_name(chapter));
    if (!mkdtemp(pattern) || !realpath(pattern, workshop))
        fail("cannot make %s: %s", pattern, strerror(errno));
    atexit(close_workshop);
    free(pattern);
    char *folder = lab_solution(solution.chapter = chapter);
    if (folder && !compile(folder, "solution", &solution))
        fail("this machine is at fault: the lab's solution does not build\n%s",
             solution.finding.detail);
    free(folder);
    return solution.built;
}

bool build_lab(const Options *options, Submission *submission) {
    submission->chapter = options->chapters[0];
    APPEND(submission->replaces, "the lab of %s", file_name(submission->chapter));
    APPEND(submission->solution, "%s", open_workshop(options, submission->chapter));
    char *folder = lab_folder(submission->chapter, submission->path);
    if (!folder) {
        submission->finding.verdict = NO_HOST;
        APPEND(submission->finding.detail,
               "a submission is a folder with a host.c and its .cl files; lab/ has starters\n");
        return false;
    }
    bool built = compile(folder, "student", submission);
    free(folder);
    return built;
}
