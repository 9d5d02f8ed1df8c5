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
                                        [BAD_ARGUMENT] = "wrong kernel argument",
                                        [NO_WAIT] = "does not wait for a transfer",
                                        [DRIVER_FAULT] = "the driver crashed",
                                        [GOAL_MISSED] = "goal not reached",
                                        [GOAL_UNKNOWN] = "goal not checked",
                                        [ON_HOST] = "not done on the device"};
    return names[verdict];
}

static void print_indented(FILE *out, const char *text) {
    for (size_t length; *text; text += length + (text[length] != 0)) {
        length = strcspn(text, "\n");
        fprintf(out, "  %.*s\n", (int)length, text);
    }
}

static void print_word(FILE *out, const char *before, const char *text) {
    char *word = shell_word(text);
    fprintf(out, "%s%s", before, word);
    free(word);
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
    if (submission->is_lab || options->sandbox || submission->finding.unusual ||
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
                      "them. Is a barrier or an atomic missing? For global memory, a barrier needs "
                      "CLK_GLOBAL_MEM_FENCE."},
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

// What the compiler's words mean, for the faults of a first hour.
static void explain_build(FILE *out, const char *log) {
    static const char *const meanings[][2] = {
        {"is ambiguous",
         "A built-in function such as clamp, min or max needs all its arguments in one "
         "type, and get_global_id gives a size_t. Cast them, as in clamp((int)x, 0, (int)width - "
         "1)."},
        {"overloadable", "A function or kernel has the name of a built-in function of OpenCL C. "
                         "Give it another name."},
        {"conflicting types for '_cl_", "A function or kernel has the name of a built-in function "
                                        "of OpenCL C. Give it another name."}};
    for (size_t i = 0; i < COUNT(meanings); i++) {
        if (strstr(log, meanings[i][0])) {
            fprintf(out, "  %s\n", meanings[i][1]);
            return;
        }
    }
}

static void report_failure(FILE *out, const Options *options, const Submission *submission) {
    const Finding *finding = &submission->finding;
    fprintf(out, "FAILED: %s\n", verdict_name(finding->verdict));
    if (*submission->diagnosis) {
        fprintf(out, "  %s\nOclgrind's report:\n", explain_log(submission->diagnosis));
        print_indented(out, submission->diagnosis);
        fprintf(out, "What became of it on the device:\n");
    } else if (submission->simulated &&
               (finding->verdict == OCLGRIND || finding->verdict == BARRIER)) {
        fprintf(out, "  %s\n", explain_log(finding->detail));
    } else if (finding->verdict == NO_BUILD) {
        explain_build(out, finding->detail);
    }
    if (has_case(finding))
        fprintf(out, "  case %d%s: %s\n", finding->number,
                submission->simulated ? ", on Oclgrind" : "", finding->name);
    else if (*finding->name && finding->verdict > NO_BUILD)
        fprintf(out, "  on the GPU model: %s\n", finding->name);
    if (finding->verdict == DRIVER_FAULT)
        fprintf(out,
                "  Oclgrind passes this case, so your code is not at fault. Try another driver.\n");
    if (submission->reversed && finding->verdict == WRONG && !*submission->diagnosis)
        fprintf(
            out,
            "  In rising order it passes. But a GPU runs work-items in any order, so the result "
            "must not depend on which comes first, not even at an atomic.\n");
    print_indented(out, finding->detail);
    if (finding->verdict == GOAL_MISSED)
        print_simulation(out, &submission->model);
    print_indented(out, finding->grids);
    if (has_case(finding))
        print_commands(out, options, submission);
}

static void report_model(FILE *out, const Options *options, const Submission *submission) {
    const Goal *goal = &submission->goal;
    if (goal->value > 0)
        fprintf(out, "  %s of '%s' is %.2f, which reaches the goal of %g.\n", goal->column,
                goal->kernel, goal->found, goal->value);
    if (!earns_points(options, submission))
        return;
    if (options->by_device && !*submission->solution)
        fprintf(out, "  CLOCK=device needs the solution, which is not here, so there are no points "
                     "for speed.\n");
    if (submission->model.ms == 0) {
        fprintf(out, "  The GPU model has no estimate%s: %s\n",
                options->by_device ? "" : ", so there are no points for speed",
                submission->no_estimate);
        return;
    }
    fputc('\n', out);
    print_simulation(out, &submission->model);
    fprintf(out, "\nWith %s, the estimate is %.2f times the solution's %.4g ms.\nmodel_ms %.4g\n",
            oclgrind_version(options), submission->model.ms / submission->target_ms,
            submission->target_ms, submission->model.ms);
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
    if (submission->is_lab)
        fprintf(
            out,
            "  Your host's own code takes %.3g ms of that. The reference takes %.4g ms, so your "
            "speed-up is %.2f.\n",
            times->host, times->reference, times->reference / times->own);
    if (submission->plain_loops)
        fprintf(out, "  This driver failed a case that Oclgrind passes, so the cases ran again "
                     "with POCL_WORK_GROUP_METHOD=cbs.\n");
    if (submission->leaks > 0)
        fprintf(out, "  The host does not release %d of its buffers, which costs %d points.\n",
                submission->leaks, options->scale.leak);
    report_model(out, options, submission);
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
    if (earns_points(options, submission) && submission->finding.verdict != DRIVER_FAULT)
        fprintf(out, "points %d of %d\n", points_of(options, submission),
                most_points(&options->scale));
}

char *report_text(const Options *options, const Submission *submission) {
    char *text = NULL;
    FILE *stream = open_memstream(&text, &(size_t){0});
    if (!stream)
        fail("out of memory");
    report(stream, options, submission);
    fclose(stream);
    return text;
}
