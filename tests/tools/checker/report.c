// What `make check` tells the student.
#include "checker.h"

#include <stdlib.h>
#include <string.h>

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {[PASSED] = "passed",
                                        [NO_STEP] = "not a kernel for a step",
                                        [OTHER_STEP] = "another exercise",
                                        [NO_HOST] = "no host.c",
                                        [NO_BUILD] = "does not build",
                                        [WRONG] = "wrong result",
                                        [OVERRUN] = "writes outside a buffer",
                                        [CRASH] = "crash",
                                        [TIMEOUT] = "timeout",
                                        [OCLGRIND] = "race or stray access",
                                        [BARRIER] = "barrier not reached by all",
                                        [WROTE_INPUT] = "writes to its input",
                                        [GROUP_SIZE] = "wrong work-group size",
                                        [LOCAL_MEMORY] = "too much local memory",
                                        [LEAK] = "leaks a buffer",
                                        [ON_HOST] = "not done on the device"};
    return names[verdict];
}

static void print_indented(FILE *out, const char *text) {
    for (size_t length; *text; text += length + (text[length] != 0)) {
        length = strcspn(text, "\n");
        fprintf(out, "  %.*s\n", (int)length, text);
    }
}

// As one word of a shell.
static void print_word(FILE *out, const char *before, const char *word) {
    bool plain =
        !word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./")];
    fprintf(out, "%s%s", before, plain ? "" : "'");
    for (; *word; word++)
        fprintf(out, *word == '\'' ? "'\\''" : "%c", *word);
    fprintf(out, "%s", plain ? "" : "'");
}

static void print_settings(FILE *out, const Options *options) {
    static const char *const names[] = {"DATA", "OPENCL_DEVICE", "TIMEOUT", "KIND", "EXERCISE"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const char *value = getenv(names[i]);
        if (value && *value) {
            fprintf(out, " %s", names[i]);
            print_word(out, "=", value);
        }
    }
    if (options->group[0])
        fprintf(out, " GROUP=%zux%zu", options->group[0], options->group[1]);
}

// The program cannot make its device pose as another, so not every case can be run that way.
static void print_commands(FILE *out, const Options *options, const Submission *submission) {
    if (!options->only) {
        fprintf(out, "To run this case alone, and see what your %sprintf says:\n",
                submission->is_lab ? "" : "kernel's ");
        print_word(out, submission->is_lab ? "  make check LAB=" : "  make check KERNEL=",
                   submission->path);
        fprintf(out, " CASE=%d", submission->finding.number);
        print_settings(out, options);
        fprintf(out, "\n");
    }
    static Commands commands;
    if (submission->is_lab || submission->finding.unusual ||
        !save_input(options, submission, commands))
        return;
    fprintf(out,
            "To give its input to the program, with the reference and then with your kernel:\n");
    fprintf(out, "  %s/%s\n  ", options->build, commands[0]);
    if (submission->simulated)
        fprintf(out, "OPENCL_DEVICE=oclgrind oclgrind --data-races ");
    fprintf(out, "%s/%s", options->build, commands[1]);
    if (options->group[0])
        fprintf(out, " --group %zux%zu", options->group[0], options->group[1]);
    print_word(out, " --kernel ", submission->path);
    fprintf(out, "\n");
}

const char *explain_log(const char *log) {
    static const char *const meanings[][2] = {
        {"divergence detected", "Some work-items do not reach a barrier that others of their group "
                                "wait at. Is there a return before it, or an if round it?"},
        {"data race", "Two work-items use one address, one of them to write, and nothing orders "
                      "them. Is a barrier or an atomic missing?"},
        {"read-only buffer", "A kernel writes to a buffer that it may only read."},
        {"write-only buffer", "A kernel reads a buffer that was made with CL_MEM_WRITE_ONLY."},
        {"Invalid read",
         "A work-item reads outside an array. Is a border or a bounds check missing?"},
        {"Invalid write", "A work-item writes outside an array. Is a bounds check missing?"},
        {"", "A work-item does something that OpenCL does not allow."}};
    size_t i = 0;
    while (!strstr(log, meanings[i][0]))
        i++;
    return meanings[i][1];
}

static void report_failure(FILE *out, const Options *options, const Submission *submission) {
    const Finding *finding = &submission->finding;
    fprintf(out, "FAILED: %s\n", verdict_name(finding->verdict));
    if (*submission->diagnosis) {
        fprintf(out, "  %s\nOclgrind's report:\n", explain_log(submission->diagnosis));
        print_indented(out, submission->diagnosis);
        fprintf(out, "What became of it on the device:\n");
    } else if (submission->simulated && finding->verdict != WRONG) {
        fprintf(out, "  %s\n", explain_log(finding->detail));
    }
    if (has_case(finding))
        fprintf(out, "  case %d%s: %s\n", finding->number,
                submission->simulated ? ", on Oclgrind" : "", finding->name);
    print_indented(out, finding->detail);
    print_indented(out, finding->grids);
    if (has_case(finding))
        print_commands(out, options, submission);
}

// The row of the recorded times is "device",reference_ms,obvious_ms,solution_ms,points.
static void print_published(FILE *out, const Submission *submission) {
    char *path = format_text("%s/figures/%s-lab.csv", submission->chapter,
                             submission->is_cpu ? "cpu" : "gpu");
    char *text = read_source(path, &(const char *){0}), device[128], reference[32], solution[32];
    if (text &&
        sscanf(text, "%*s \"%127[^\"]\",%31[^,],%*[^,],%31[^,]", device, reference, solution) == 3)
        fprintf(out, "  The solution's published speed-up is %.2f, on %s.\n",
                strtod(reference, NULL) / strtod(solution, NULL), device);
    fprintf(out, "  The solution is not in this hand-out, so the points for speed are left out.\n");
    free(text);
    free(path);
}

static void report_success(FILE *out, const Options *options, const Submission *submission) {
    if (options->only) {
        fprintf(out, "PASSED case %d; leave out CASE to run them all\n", options->only);
        return;
    }
    fprintf(out, "PASSED all %d cases\n", submission->cases);
    if (submission->simulated)
        fprintf(out, "  Oclgrind found no race or stray access in %d small cases.\n",
                submission->simulated_cases);
    else
        fprintf(out, "  The checker did not look for races, which takes Oclgrind (%s).\n",
                submission->not_simulated);
    const Times *times = &submission->times;
    if (*submission->solution)
        fprintf(out, "  Yours takes %.4g ms, and the solution %.4g ms (%s).\n", times->own,
                times->solution, times->name);
    else
        fprintf(out, "  Yours takes %.4g ms (%s).\n", times->own, times->name);
    if (!submission->is_lab)
        return;
    fprintf(out,
            "  Your host's own code takes %.3g ms of that. The reference takes %.4g ms, so your "
            "speed-up is %.2f.\n",
            times->host, times->reference, times->reference / times->own);
    if (!*submission->solution)
        print_published(out, submission);
}

void report(FILE *out, const Options *options, const Submission *submission) {
    fprintf(out, "%s", submission->path);
    if (*submission->device)
        fprintf(out, " %s %s, on %s", submission->is_lab ? "is" : "replaces", submission->replaces,
                submission->device);
    fprintf(out, "\n");
    print_indented(out, submission->warnings);
    if (submission->finding.verdict == PASSED)
        report_success(out, options, submission);
    else
        report_failure(out, options, submission);
    if ((submission->is_lab || *options->exercise) && !options->only)
        fprintf(out, "points %d of %d\n", points_of(options, submission),
                most_points(&options->scale));
}
