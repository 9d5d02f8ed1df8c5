// What `make check` tells the student.
#include "checker.h"

#include <stdlib.h>
#include <string.h>

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {[PASSED] = "passed",
                                        [NO_STEP] = "not a kernel for a step",
                                        [NO_BUILD] = "does not build",
                                        [WRONG] = "wrong result",
                                        [OVERRUN] = "writes outside a buffer",
                                        [CRASH] = "crash",
                                        [TIMEOUT] = "timeout",
                                        [OCLGRIND] = "race or stray access"};
    return names[verdict];
}

static void print_indented(const char *text) {
    for (size_t length; *text; text += length + (text[length] != 0)) {
        length = strcspn(text, "\n");
        printf("  %.*s\n", (int)length, text);
    }
}

// As one word of a shell.
static void print_word(const char *before, const char *word) {
    bool plain =
        !word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./")];
    printf("%s%s", before, plain ? "" : "'");
    for (; *word; word++)
        printf(*word == '\'' ? "'\\''" : "%c", *word);
    printf("%s", plain ? "" : "'");
}

static void print_settings(void) {
    static const char *const names[] = {"DATA", "OPENCL_DEVICE", "TIMEOUT"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const char *value = getenv(names[i]);
        if (value && *value) {
            printf(" %s", names[i]);
            print_word("=", value);
        }
    }
}

// The program cannot make its device pose as another, so not every case can be run that way.
static void print_commands(const Options *options, const Submission *submission) {
    if (!options->only) {
        printf("To run this case alone, and see what your kernel's printf says:\n");
        print_word("  make check KERNEL=", submission->path);
        printf(" CASE=%d", submission->finding.number);
        print_settings();
        printf("\n");
    }
    static Commands commands;
    if (submission->finding.unusual || !save_input(options, submission, commands))
        return;
    printf("To give its input to the program, with the reference and then with your kernel:\n");
    printf("  %s/%s\n  ", options->build, commands[0]);
    if (submission->simulated)
        printf("OPENCL_DEVICE=oclgrind oclgrind --data-races ");
    printf("%s/%s", options->build, commands[1]);
    print_word(" --kernel ", submission->path);
    printf("\n");
}

static void report_failure(const Options *options, const Submission *submission) {
    const Finding *finding = &submission->finding;
    printf("FAILED: %s\n", verdict_name(finding->verdict));
    if (has_case(finding))
        printf("  case %d%s: %s\n", finding->number, submission->simulated ? ", on Oclgrind" : "",
               finding->name);
    print_indented(finding->detail);
    if (has_case(finding))
        print_commands(options, submission);
}

static void report_success(const Options *options, const Submission *submission) {
    if (options->only) {
        printf("PASSED case %d; leave out CASE to run them all\n", options->only);
        return;
    }
    printf("PASSED all %d cases\n", submission->cases);
    if (submission->simulated)
        printf("  Oclgrind found no race or stray access in %d small cases.\n",
               submission->simulated_cases);
    else
        printf("  The checker did not look for races, which takes Oclgrind (%s).\n",
               submission->not_simulated);
    printf("  Yours takes %.4g ms, and the solution %.4g ms (%s).\n", submission->kernel_ms,
           submission->solution_ms, submission->timed);
}

void report(const Options *options, const Submission *submission) {
    printf("%s", submission->path);
    if (submission->chapter)
        printf(" replaces %s, on %s", submission->replaces, submission->device);
    printf("\n");
    print_indented(submission->warnings);
    if (submission->finding.verdict == PASSED)
        report_success(options, submission);
    else
        report_failure(options, submission);
}
