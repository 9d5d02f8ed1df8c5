// What `make grade` writes: a CSV row for each file of a folder, to a file and to stdout.
#include "checker.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const Options *options;
    size_t prefix; // the length of the top folder's name
    const char *csv_path;
    FILE *csv;
    int files, passed;
} Grades;

// A spreadsheet takes a cell that starts with = + - or @ for a formula, and in some countries
// starts a cell at every semicolon. A quote mark in front keeps such a cell text.
static void put_text(FILE *csv, const char *text) {
    bool at_start = true;
    fputc('"', csv);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (at_start && strchr("=+-@", *c))
            fputc('\'', csv);
        if (*c == '"')
            fputc('"', csv);
        fputc(*c < ' ' || *c == 127 ? ' ' : *c, csv);
        at_start = *c == ';' || (at_start && (*c <= ' ' || *c == '"'));
    }
    fputs("\",", csv);
}

static const char *races(const Submission *submission) {
    if (!submission->simulated)
        return "not checked";
    return submission->finding.verdict == PASSED ? "none" : "found";
}

// With "./" in front, no name can pass for a number, a date or a formula.
static void put_row(FILE *csv, const char *name, const Submission *submission) {
    const Finding *finding = &submission->finding;
    bool passed = finding->verdict == PASSED, named = has_case(finding);
    char *file = format_text("./%s", name);
    char *detail = format_text("%s%s%.500s", named ? finding->name : "", named ? ": " : "",
                               passed ? submission->not_simulated : finding->detail);
    if (has_suffix(detail, "\n"))
        detail[strlen(detail) - 1] = 0;
    put_text(csv, file);
    fprintf(csv, "%s,%s,%s,%s,", submission->replaces, verdict_name(finding->verdict),
            submission->copy_of, races(submission));
    if (passed)
        fprintf(csv, "%.4f,%.4f,", submission->kernel_ms, submission->solution_ms);
    else
        fputs(",,", csv);
    put_text(csv, detail);
    fprintf(csv, "\"%s\"\n", submission->device);
    fflush(csv);
    free(file);
    free(detail);
}

static void grade_file(Grades *grades, const char *path) {
    static Submission submission;
    submission = (Submission){path};
    if (identify(grades->options, &submission)) {
        examine(grades->options, &submission);
        check_machine(grades->options, &submission);
    }
    const char *name = path + grades->prefix + 1;
    put_row(grades->csv, name, &submission);
    if (grades->csv != stdout)
        put_row(stdout, name, &submission);
    grades->files++;
    grades->passed += submission.finding.verdict == PASSED;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static bool is_the_csv(const Grades *grades, const struct stat *file) {
    struct stat csv;
    return stat(grades->csv_path, &csv) == 0 && csv.st_dev == file->st_dev &&
           csv.st_ino == file->st_ino;
}

// Returns false if the folder cannot be listed. A link to a folder is not followed.
static bool grade_folder(Grades *grades, const char *folder) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0)
        return false;
    for (int i = 0; i < count; i++) {
        char *path = format_text("%s/%s", folder, entries[i]->d_name);
        struct stat info = {0};
        lstat(path, &info);
        if (!is_the_csv(grades, &info) && !(S_ISDIR(info.st_mode) && grade_folder(grades, path)))
            grade_file(grades, path);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return true;
}

void grade(const Options *options, const char *folder, const char *csv_path) {
    static const char heading[] =
        "file,replaces,result,copy_of,races,kernel_ms,solution_ms,detail,device\n";
    DIR *listing = opendir(folder);
    if (!listing)
        fail("%s: cannot list this folder: %s", folder, strerror(errno));
    closedir(listing);
    output_check(csv_path, NULL);
    Grades grades = {options, strlen(folder), csv_path, output_open(csv_path)};
    fputs(heading, grades.csv);
    if (grades.csv != stdout)
        fputs(heading, stdout);
    grade_folder(&grades, folder);
    if (grades.files == 0)
        fail("%s: holds no files", folder);
    outputs_commit();
    fprintf(stderr, "%d of %d files passed. CSV: %s\n", grades.passed, grades.files, csv_path);
}
