// What a file's text tells: which step it stands in for, and whether it is a copy of one.
#include "checker.h"

#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>

static glob_t step_files(const char *chapter) {
    glob_t files = {0};
    for (int advanced = 0; advanced < 2; advanced++) {
        char *pattern =
            format_text("%s/%skernels/*_[0-9]*_*.cl", chapter, advanced ? "advanced/" : "");
        glob(pattern, advanced ? GLOB_APPEND : 0, NULL, &files);
        free(pattern);
    }
    return files;
}

// "gauss tiled" for gauss_2_tiled.cl. The number is left out, since it changes when a step is
// added.
static bool step_name(const char *file, char name[128]) {
    for (const char *at = file; *at && (at = strchr(at + 1, '_'));) {
        const char *step = at + 1 + strspn(at + 1, "0123456789");
        if (step == at + 1 || *step++ != '_' || !has_suffix(step, ".cl") || strlen(file) >= 64)
            continue;
        snprintf(name, 128, "%.*s %.*s", (int)(at - file), file, (int)strlen(step) - 3, step);
        return true;
    }
    return false;
}

// Takes the step whose name is `wanted`, as in "gauss tiled", and lists the others in `others`.
static bool find_step(const char *chapter, const char *wanted, Submission *submission,
                      FILE *others) {
    glob_t files = step_files(chapter);
    for (size_t i = 0; i < files.gl_pathc && !submission->chapter; i++) {
        const char *file = file_name(files.gl_pathv[i]);
        char name[128];
        if (!step_name(file, name))
            continue;
        fprintf(others, "%s%s", i ? ", " : "\n", name);
        if (strcmp(wanted, name) != 0)
            continue;
        submission->chapter = chapter;
        APPEND(submission->replaces, "%s", name);
        APPEND(submission->step, "%s", strchr(name, ' ') + 1);
        APPEND(submission->solution, "%s", files.gl_pathv[i]);
    }
    globfree(&files);
    return submission->chapter;
}

static char *bare_file(const char *chapter, const char *file);

// The text without comments and spacing, and with the chapter's files in place of their #include.
static char *bare_text(const char *chapter, const char *text) {
    char *bare = NULL;
    size_t length;
    FILE *out = open_memstream(&bare, &length);
    if (!out)
        fail("out of memory");
    while (*text) {
        char file[64], *included = NULL;
        int taken = 0;
        if (*text == '#' && sscanf(text, "# include \"%63[a-z0-9_.]\"%n", file, &taken) == 1 &&
            taken)
            included = bare_file(chapter, file);
        size_t skipped = included ? (size_t)taken : blank_length(text);
        if (included)
            fputs(included, out);
        else if (!skipped)
            fputc(*text, out);
        free(included);
        text += MAX(skipped, 1);
    }
    fclose(out);
    return bare;
}

static char *bare_file(const char *chapter, const char *file) {
    static const char *const folders[] = {"kernels", "kernels/include", "advanced/kernels",
                                          "advanced/kernels/include"};
    char *bare = NULL;
    for (size_t i = 0; i < COUNT(folders) && !bare; i++) {
        char *path = format_text("%s/%s/%s", chapter, folders[i], file);
        struct stat info;
        if (stat(path, &info) == 0 && S_ISREG(info.st_mode)) {
            char *text = read_all(path, MAX_SOURCE, &(size_t){0});
            bare = bare_text(chapter, text);
            free(text);
        }
        free(path);
    }
    return bare;
}

// A file that holds all of the solution is a copy, whatever it adds. Another step's kernel may pass
// too, if it is launched alike; but starters include those, so that takes the very same text.
static void find_copy(Submission *submission, const char *text) {
    char *bare = bare_text(submission->chapter, text);
    glob_t files = step_files(submission->chapter);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *file = file_name(files.gl_pathv[i]);
        char *step = bare_file(submission->chapter, file);
        if (step && (strcmp(file, file_name(submission->solution)) == 0
                         ? strstr(bare, step) != NULL
                         : !*submission->copy_of && strcmp(bare, step) == 0))
            snprintf(submission->copy_of, sizeof submission->copy_of, "%s", file);
        free(step);
    }
    globfree(&files);
    free(bare);
}

// In small letters. The command mass-radius has files named mass_radius.
static void normalise(char *name) {
    for (; *name; name++)
        *name = (char)(*name == '-' ? '_' : tolower((unsigned char)*name));
}

// "gauss tiled" from the first `// replaces:` line, or "". A student's name may stand above it.
static void read_replaces(const char *text, char wanted[128]) {
    *wanted = 0;
    for (size_t length; *text && !*wanted; text += length + (text[length] != 0)) {
        char line[256], ladder[60], step[60];
        length = strcspn(text, "\r\n");
        snprintf(line, sizeof line, "%.*s", (int)MIN(length, sizeof line), text);
        normalise(line);
        int words = sscanf(line, " // replaces : %59s %59s", ladder, step);
        snprintf(wanted, 128, "%s%s%s", words > 0 ? ladder : "", words > 1 ? " " : "",
                 words > 1 ? step : "");
    }
}

static void file_replaces(const char *path, char wanted[128]) {
    char *text = read_source(path, &(const char *){0});
    read_replaces(text ? text : "", wanted);
    free(text);
}

bool is_kernel_file(const char *path) {
    char wanted[128];
    file_replaces(path, wanted);
    return has_suffix(path, ".cl") ||
           (*wanted && !has_suffix(path, "~") && !has_suffix(path, ".md"));
}

// Looks in all the chapters, and lists their steps in `steps` if none has that name.
static bool find_anywhere(const Options *options, const char *wanted, Submission *submission,
                          char steps[2048]) {
    *steps = steps[2047] = 0;
    FILE *others = fmemopen(steps, 2047, "w");
    if (!others)
        fail("out of memory");
    for (char **chapter = options->chapters; *chapter; chapter++)
        if (find_step(*chapter, wanted, submission, others))
            break;
    fclose(others);
    return submission->chapter;
}

void choose_step(const Options *options, Submission *submission, const char *name) {
    char wanted[128], steps[2048];
    snprintf(wanted, sizeof wanted, "%s", name);
    normalise(wanted);
    if (!find_anywhere(options, wanted, submission, steps))
        fail("STEP=%s: expected one of these, in quotes:%s", name, steps);
    submission->path = submission->solution;
}

// The name is a starter's path, or in a chapter its number.
void set_exercise(Options *options, const char *name) {
    file_replaces(name, options->exercise);
    if (!*options->exercise && !options->chapters[1] && !name[strspn(name, "0123456789")]) {
        glob_t files = {0};
        char *pattern = format_text("%s/exercises/%s_*.cl", options->chapters[0], name);
        if (glob(pattern, 0, NULL, &files) == 0)
            file_replaces(files.gl_pathv[0], options->exercise);
        globfree(&files);
        free(pattern);
    }
    static Submission starter;
    if (!find_anywhere(options, options->exercise, &starter, (char[2048]){0}))
        fail("EXERCISE=%s: expected a starter, as in exercises/3_speed.cl, or in a chapter's "
             "folder its number",
             name);
}

bool identify(const Options *options, Submission *submission) {
    Finding *finding = &submission->finding;
    finding->verdict = NO_STEP;
    const char *fault = "it is a link";
    struct stat info;
    bool is_link = options->sandbox && lstat(submission->path, &info) == 0 && S_ISLNK(info.st_mode);
    char *text = is_link ? NULL : read_source(submission->path, &fault), wanted[128], steps[2048];
    if (!text) {
        APPEND(finding->detail, "cannot read it: %s\n", fault);
        return false;
    }
    read_replaces(text, wanted);
    bool has_line = *wanted;
    if (!has_line && *options->exercise)
        memcpy(wanted, options->exercise, sizeof wanted);
    else if (!has_line)
        step_name(file_name(submission->path), wanted);

    if (*options->exercise && strcmp(wanted, options->exercise) != 0) {
        finding->verdict = OTHER_STEP;
        APPEND(finding->detail, "it replaces '%s', but the exercise that was set is '%s'\n", wanted,
               options->exercise);
    } else if (find_anywhere(options, wanted, submission, steps)) {
        finding->verdict = PASSED;
        find_copy(submission, text);
    } else if (has_line) {
        APPEND(finding->detail, "its '// replaces:' line names '%s', but the steps here are:%s\n",
               wanted, steps);
    } else {
        APPEND(finding->detail,
               "its first line must be '// replaces: ' and one of these steps:%s\n", steps);
    }
    free(text);
    return finding->verdict == PASSED;
}
