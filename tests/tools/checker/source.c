// What a file's text tells: which step it stands in for, and whether it is a copy of one.
#include "checker.h"

#include <ctype.h>
#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_SOURCE = 1 << 20 }; // as in common/tool/program.c

// Returns NULL, and says why, where read_all() would exit.
static char *read_submission(Submission *submission) {
    struct stat info;
    const char *fault = NULL;
    if (stat(submission->path, &info) || access(submission->path, R_OK))
        fault = strerror(errno);
    else if (!S_ISREG(info.st_mode))
        fault = "it is not a plain file";
    else if (info.st_size > MAX_SOURCE)
        fault = "it is larger than 1 MiB";
    size_t length = 0;
    char *text = fault ? NULL : read_all(submission->path, MAX_SOURCE, &length);
    if (text && strlen(text) == length)
        return text;
    APPEND(submission->finding.detail, "cannot read it: %s\n",
           fault ? fault : "it is not plain text; save it as UTF-8");
    free(text);
    return NULL;
}

static glob_t step_files(const char *chapter) {
    glob_t files = {0};
    char *pattern = format_text("%s/kernels/*_[0-9]*_*.cl", chapter);
    glob(pattern, 0, NULL, &files);
    free(pattern);
    return files;
}

// "gauss tiled" for gauss_2_tiled.cl. The number is left out, since it changes when a step is
// added.
static bool step_name(const char *file, char name[128]) {
    char ladder[60], step[60];
    int length = 0;
    sscanf(file, "%59[a-z_]%*[0-9]_%59[^.].cl%n", ladder, step, &length);
    if (length == 0 || file[length])
        return false;
    snprintf(name, 128, "%.*s %s", (int)strlen(ladder) - 1, ladder, step);
    return true;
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
        APPEND(submission->solution, "%s", file);
    }
    globfree(&files);
    return submission->chapter;
}

// The length of the comment, spliced line end or white space at the start of `text`.
static size_t blank_length(const char *text) {
    if (strncmp(text, "//", 2) == 0)
        return strcspn(text, "\r\n");
    if (strncmp(text, "/*", 2) == 0) {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end + 2 - text) : strlen(text);
    }
    return isspace((unsigned char)text[0]) || (text[0] == '\\' && isspace((unsigned char)text[1]));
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

// A step's file comes before one of the same name in released/, which includes it.
static char *bare_file(const char *chapter, const char *file) {
    static const char *const folders[] = {"kernels", "kernels/include", "kernels/released"};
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
        if (step && (strcmp(file, submission->solution) == 0
                         ? strstr(bare, step) != NULL
                         : !*submission->copy_of && strcmp(bare, step) == 0))
            snprintf(submission->copy_of, sizeof submission->copy_of, "%s", file);
        free(step);
    }
    globfree(&files);
    free(bare);
}

// "gauss tiled" from the first line, or "". The command mass-radius has files named mass_radius.
static void read_first_line(const char *text, char wanted[128]) {
    char line[256] = "", ladder[60], step[60];
    snprintf(line, sizeof line, "%.*s", (int)MIN(strcspn(text, "\r\n"), sizeof line), text);
    for (char *c = line; *c; c++)
        *c = (char)(*c == '-' ? '_' : tolower((unsigned char)*c));
    int words = sscanf(line, " // replaces : %59s %59s", ladder, step);
    snprintf(wanted, 128, "%s%s%s", words > 0 ? ladder : "", words > 1 ? " " : "",
             words > 1 ? step : "");
}

bool identify(const Options *options, Submission *submission) {
    Finding *finding = &submission->finding;
    finding->verdict = NO_STEP;
    char *whole = read_submission(submission), wanted[128], steps[2048] = "";
    if (!whole)
        return false;
    const char *text = whole + (strncmp(whole, "\xEF\xBB\xBF", 3) ? 0 : 3);
    read_first_line(text, wanted);
    bool has_line = *wanted;
    if (!has_line)
        step_name(file_name(submission->path), wanted);
    FILE *others = fmemopen(steps, sizeof steps - 1, "w");
    if (!others)
        fail("out of memory");
    for (char **chapter = options->chapters; *chapter; chapter++)
        if (find_step(*chapter, wanted, submission, others))
            break;
    fclose(others);

    if (submission->chapter) {
        finding->verdict = PASSED;
        find_copy(submission, text);
    } else if (has_line) {
        APPEND(finding->detail, "its first line names '%s', but the steps here are:%s\n", wanted,
               steps);
    } else {
        APPEND(finding->detail,
               "its first line must be '// replaces: ' and one of these steps:%s\n", steps);
    }
    free(whole);
    return submission->chapter;
}
