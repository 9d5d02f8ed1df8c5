// What `make grade` writes: a CSV row for each submission, to a file and to stdout, and
// its report as feedback.
#include "checker.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

// The submissions. All are listed first, so that the first of two alike can name the second.
typedef struct {
    const Options *options;
    bool labs;
    size_t prefix; // the length of the top folder's name, with its slash
    const char *csv_path;
    char *feedback; // the folder
    struct Entry {
        char *path, *report;
        uint64_t likeness;
    } * entries;
    size_t count;
    uint64_t starter, solution; // their likenesses, in a lab
} Class;

// A spreadsheet takes a cell that starts with = + - or @ for a formula, and in some countries
// starts a cell at every semicolon. A quote mark in front keeps such a cell text.
static void put_quoted(FILE *csv, const char *text) {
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
    fputc('"', csv);
}

static void put_text(FILE *csv, const char *text) {
    put_quoted(csv, text);
    fputc(',', csv);
}

static const char *races(const Submission *submission) {
    if (!submission->simulated)
        return "not checked";
    return submission->finding.verdict == PASSED ? "none" : "found";
}

// With "./" in front, no name can pass for a number, a date or a formula.
static void put_name(FILE *csv, const Class *class, const struct Entry *entry) {
    char *name = format_text("./%s", entry->path + class->prefix);
    put_text(csv, name);
    free(name);
}

static void put_same_as(FILE *csv, const Class *class, const struct Entry *own) {
    const struct Entry *other = class->entries, *end = other + class->count;
    while (other < end && (other == own || other->likeness != own->likeness))
        other++;
    if (!own->likeness)
        fputc(',', csv);
    else if (other < end && own->likeness != class->starter)
        put_name(csv, class, other);
    else
        fputs(own->likeness == class->starter    ? "the starter,"
              : own->likeness == class->solution ? "the solution,"
                                                 : ",",
              csv);
}

static void put_times(FILE *csv, const Submission *submission) {
    const double times[] = {submission->times.own, submission->times.solution};
    for (size_t i = 0; i < COUNT(times); i++)
        fprintf(csv, submission->finding.verdict == PASSED && times[i] > 0 ? "%.4f," : ",",
                times[i]);
}

static void put_detail(FILE *csv, const Submission *submission) {
    const Finding *finding = &submission->finding;
    bool named = has_case(finding), diagnosed = *submission->diagnosis;
    const char *remark = submission->leaks > 0      ? "it does not release a buffer"
                         : *submission->no_estimate ? submission->no_estimate
                                                    : submission->not_simulated;
    char *detail =
        format_text("%s%s%s%s%.500s", named ? finding->name : "", named ? ": " : "",
                    diagnosed ? explain_log(submission->diagnosis) : "", diagnosed ? " " : "",
                    finding->verdict == PASSED ? remark : finding->detail);
    if (has_suffix(detail, "\n"))
        detail[strlen(detail) - 1] = 0;
    put_text(csv, detail);
    put_quoted(csv, submission->device);
    free(detail);
}

static void put_heading(FILE *csv, const Class *class) {
    if (class->labs)
        fputs(
            "student,result,points,ms,solution_ms,same_as,races,detail,device,model_ms,simulator\n",
            csv);
    else
        fprintf(csv, "file,replaces,result,copy_of,races,kernel_ms,solution_ms,detail,device%s\n",
                *class->options->exercise ? ",same_as,points,model_ms,simulator" : "");
}

static void put_row(FILE *csv, const Class *class, const struct Entry *entry,
                    const Submission *submission) {
    const char *result = verdict_name(submission->finding.verdict);
    char points[16] = "";
    if (submission->finding.verdict != DRIVER_FAULT)
        APPEND(points, "%d", points_of(class->options, submission));
    put_name(csv, class, entry);
    if (class->labs) {
        fprintf(csv, "%s,%s,", result, points);
        put_times(csv, submission);
        put_same_as(csv, class, entry);
        fprintf(csv, "%s,", races(submission));
    } else {
        fprintf(csv, "%s,%s,%s,%s,", submission->replaces, result, submission->copy_of,
                races(submission));
        put_times(csv, submission);
    }
    put_detail(csv, submission);
    if (!class->labs && *class->options->exercise) {
        fputc(',', csv);
        put_same_as(csv, class, entry);
        fputs(points, csv);
    }
    if (earns_points(class->options, submission)) {
        fprintf(csv, submission->model.ms > 0 ? ",%.4g" : ",", submission->model.ms);
        fprintf(csv, ",%s", oclgrind_version(class->options));
    }
    fputc('\n', csv);
    fflush(csv);
}

// Takes over `folder`, which may be NULL.
static uint64_t likeness_of(char *folder) {
    uint64_t likeness = folder ? lab_likeness(folder) : 0;
    free(folder);
    return likeness;
}

static void enrol(Class *class, const char *path) {
    size_t bytes = class->count * sizeof *class->entries;
    class->entries = enlarge(class->entries, bytes, bytes + sizeof *class->entries);
    class->entries[class->count++] = (struct Entry){
        format_text("%s", path), NULL,
        class->labs
            ? likeness_of(find_lab(class->options, path, (char[PATH_MAX]){0}, &(Finding){0}))
            : file_likeness(path)};
}

// An archive from macOS has a folder of that name beside the real ones.
static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "__MACOSX") != 0;
}

static bool is_file(const char *path, const struct stat *file) {
    struct stat own;
    return stat(path, &own) == 0 && own.st_dev == file->st_dev && own.st_ino == file->st_ino;
}

// Returns false if the folder cannot be listed. The search for kernels follows no link to a folder.
static bool list_folder(Class *class, const char *folder) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0)
        return false;
    for (int i = 0; i < count; i++) {
        char *path = format_text("%s/%s", folder, entries[i]->d_name);
        struct stat info = {0};
        (class->labs ? stat : lstat)(path, &info);
        bool is_folder = S_ISDIR(info.st_mode);
        bool is_ours = is_file(class->csv_path, &info) || is_file(class->feedback, &info);
        if (!is_ours && (is_folder ? class->labs || !list_folder(class, path)
                                   : !class->labs && is_kernel_file(path)))
            enrol(class, path);
        else if (!is_folder && !is_ours)
            notice("passing over %s, which is not a %s", path, class->labs ? "folder" : "kernel");
        free(path);
        free(entries[i]);
    }
    free(entries);
    return true;
}

// One file for each submission. In its name, a % stands for a slash.
static void write_feedback(const Class *class) {
    if (mkdir(class->feedback, 0777) && errno != EEXIST)
        fail("cannot make %s: %s", class->feedback, strerror(errno));
    for (const struct Entry *entry = class->entries; entry < class->entries + class->count;
         entry++) {
        char *path = format_text("%s/%.240s.txt", class->feedback, entry->path + class->prefix);
        for (char *slash; (slash = strchr(path + strlen(class->feedback) + 1, '/'));)
            *slash = '%';
        fputs(entry->report, output_open(path));
        outputs_commit();
        free(path);
    }
}

// grades.csv has grades-feedback beside it.
static char *feedback_folder(const Options *options, const char *csv_path) {
    struct stat info;
    if (strcmp(csv_path, "-") == 0 || strncmp(csv_path, "/dev/", 5) == 0 ||
        (stat(csv_path, &info) == 0 && !S_ISREG(info.st_mode)))
        return format_text("%s/grades-feedback", options->build);
    return format_text("%.*s-feedback",
                       (int)strlen(csv_path) - (has_suffix(csv_path, ".csv") ? 4 : 0), csv_path);
}

void grade(const Options *options, const char *folder, bool labs, const char *csv_path) {
    Class class = {options, labs, strlen(folder) + 1, csv_path, feedback_folder(options, csv_path)};
    if (!list_folder(&class, folder))
        fail("%s: cannot list this folder: %s", folder, strerror(errno));
    if (class.count == 0)
        fail("%s: holds no %s", folder,
             labs ? "folders; each student needs one" : "files that are kernels");
    if (labs) {
        class.starter = likeness_of(format_text("%s/lab", options->chapters[0]));
        class.solution = likeness_of(lab_solution(options->chapters[0]));
        if (!class.solution && options->by_device)
            fail("CLOCK=device needs the lab's solution, which a hand-out does not have");
    }
    output_check(csv_path, NULL);
    FILE *csv = output_open(csv_path);
    put_heading(csv, &class);
    if (csv != stdout)
        put_heading(stdout, &class);

    size_t passed = 0;
    for (struct Entry *entry = class.entries; entry < class.entries + class.count; entry++) {
        static Submission submission;
        submission = (Submission){entry->path, labs};
        assess(options, &submission);
        put_row(csv, &class, entry, &submission);
        if (csv != stdout)
            put_row(stdout, &class, entry, &submission);
        passed += submission.finding.verdict == PASSED;
        entry->report = report_text(options, &submission);
        simulation_free(&submission.model);
        if (submission.finding.verdict == PASSED && *submission.no_estimate && !options->by_device)
            notice("warning: %s has no estimate, and so no points for speed; see its feedback",
                   entry->path);
    }
    outputs_commit();
    write_feedback(&class);
    fprintf(stderr, "%zu of %zu %s passed. Feedback: %s. CSV: %s\n", passed, class.count,
            labs ? "labs" : "files", class.feedback, csv_path);
    for (size_t i = 0; i < class.count; i++)
        free(class.entries[i].path), free(class.entries[i].report);
    free(class.feedback);
    free(class.entries);
}
