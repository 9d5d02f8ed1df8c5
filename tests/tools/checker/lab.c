// Builds a lab's submission, and its solution. Only its own sources are copied to a folder of their
// own, so nothing else that a student hands in has any effect.
#include "process.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char scratch_dir[PATH_MAX]; // under the build folder, until the checker ends

static void remove_folder(char *folder) {
    FILE *messages = new_file(0);
    run_command(&(Options){0}, (char *[]){"rm", "-rf", folder, NULL}, NULL, NULL, messages);
    fclose(messages);
}

static void remove_scratch(void) {
    remove_folder(scratch_dir);
}

void new_folder(const Options *options, const char *name, char path[PATH_MAX]) {
    if (!*scratch_dir) {
        char *pattern =
            format_text("%s/%s/submission-XXXXXX", options->build, file_name(options->chapters[0]));
        if (!mkdtemp(pattern) || !realpath(pattern, scratch_dir) || chmod(scratch_dir, 0711))
            fail("cannot make %s: %s", pattern, strerror(errno));
        atexit(remove_scratch);
        free(pattern);
    }
    snprintf(path, PATH_MAX, "%.*s/%s", PATH_MAX - 32, scratch_dir, name);
    remove_folder(path);
    if (mkdir(path, 0755) || chmod(path, 0755))
        fail("cannot make %s: %s", path, strerror(errno));
}

// A sandbox would be of no use if a link could bring the solution into it.
static bool leaves(const char *path, const char *root) {
    char real[PATH_MAX], top[PATH_MAX];
    return realpath(path, real) && realpath(root, top) &&
           (strncmp(real, top, strlen(top)) != 0 || real[strlen(top)] != '/');
}

// Returns false if a file that every submission needs cannot be read.
static bool copy_file(const char *from, const char *name, const char *root,
                      Submission *submission) {
    const char *fault = "it is a link to a file outside the submission";
    char *path = format_text("%s/%s", from, name);
    char *text = root && leaves(path, root) ? NULL : read_source(path, &fault);
    free(path);
    bool is_needed = strcmp(name, "host.c") == 0 || has_suffix(name, ".cl");
    if (!text && is_needed)
        APPEND(submission->finding.detail, "cannot read %s: %s\n", name, fault);
    else if (!text)
        APPEND(submission->warnings, "warning: %s is left out: %s\n", name, fault);
    if (!text)
        return !is_needed;
    path = format_text("%s/%s", submission->built, name);
    FILE *copy = fopen(path, "w");
    if (!copy || fputs(text, copy) == EOF || fclose(copy) || chmod(path, 0644))
        fail("cannot write %s: %s", path, strerror(errno));
    free(path);
    free(text);
    return true;
}

// Returns the script's status, and adds its messages to the submission's.
static int run_script(const Options *options, const char *name, const char *folder,
                      Submission *submission) {
    char chapter[PATH_MAX];
    if (!realpath(submission->chapter, chapter))
        fail("%s: %s", submission->chapter, strerror(errno));
    int top = (int)(file_name(chapter) - chapter);
    char *paths[] = {format_text("%.*stests/tools/lab/%s", top, chapter, name),
                     format_text("%.*stests/tools/lab", top, chapter),
                     format_text("%.*scommon", top, chapter), format_text("%s/lab/lab.h", chapter),
                     NULL};
    FILE *messages = new_file(0);
    int status = run_command(options, (char *[]){"sh", paths[0], chapter, (char *)folder, NULL},
                             (const char *const *)paths + 1, submission->built, messages);
    gather(messages, is_warning, submission->warnings, sizeof submission->warnings);
    if (status)
        gather(messages, is_fault, submission->finding.detail, sizeof submission->finding.detail);
    fclose(messages);
    for (char **path = paths; *path; path++)
        free(*path);
    return status;
}

// Sets submission->built, and returns false if the host does not build. With a `root`, no file may
// come from outside it.
static bool compile(const Options *options, const char *from, const char *root, const char *name,
                    Submission *submission) {
    Finding *finding = &submission->finding;
    new_folder(options, name, submission->built);
    DIR *listing = opendir(from);
    bool built = listing;
    if (!listing)
        APPEND(finding->detail, "cannot list the folder: %s\n", strerror(errno));
    for (const struct dirent *entry; built && (entry = readdir(listing));)
        built = !is_lab_file(entry->d_name) || copy_file(from, entry->d_name, root, submission);
    if (listing)
        closedir(listing);
    run_script(&(Options){0}, "edited.sh", from, submission);
    built = built && run_script(options, "compile.sh", submission->built, submission) == 0;
    chmod(submission->built, 0755);
    finding->verdict = built ? PASSED : NO_BUILD;
    return built;
}

// Returns the built solution's folder, or "" in a hand-out.
static const char *build_solution(const Options *options, const char *chapter) {
    static Submission solution;
    char *folder = solution.chapter ? NULL : lab_solution(chapter);
    solution.chapter = chapter;
    if (folder && !compile(options, folder, NULL, "solution", &solution))
        fail("this machine is at fault: the lab's solution does not build\n%s",
             solution.finding.detail);
    free(folder);
    return solution.built;
}

bool build_lab(const Options *options, Submission *submission) {
    submission->chapter = options->chapters[0];
    APPEND(submission->replaces, "the lab of %s", file_name(submission->chapter));
    APPEND(submission->solution, "%s", build_solution(options, submission->chapter));
    char root[PATH_MAX], *folder = find_lab(options, submission->path, root, &submission->finding);
    bool built =
        folder && compile(options, folder, options->sandbox ? root : NULL, "student", submission);
    free(folder);
    return built;
}
