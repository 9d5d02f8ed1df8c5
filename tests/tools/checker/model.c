// Runs a kernel or a lab on the GPU model, and holds a warm-up's counter against its goal.
#include "process.h"

#include <unistd.h>

const char *const no_model = "it is not installed; run: make setup EXTRAS=oclgrind";

bool has_model(const Options *options) {
    char *plugin = format_text("%s/simulate.so", options->build);
    bool found = access(plugin, R_OK) == 0 && *oclgrind_version(options);
    free(plugin);
    return found;
}

const char *oclgrind_version(const Options *options) {
    static char version[64];
    static bool is_known;
    if (!is_known) {
        FILE *messages = new_file(0);
        char *words[] = {"sh", "-c", "\"$0\" --version 2>&1 | grep -m 1 '^Oclgrind [0-9]' >&2",
                         (char *)options->oclgrind, NULL};
        run_command(&(Options){0}, words, NULL, NULL, messages);
        gather(messages, is_fault, version, sizeof version);
        version[strcspn(version, "\n")] = 0;
        fclose(messages);
    }
    is_known = true;
    return version;
}

// Returns what became of the case. The verdict is CRASH if Oclgrind could not run it.
static Finding run_model(const Options *options, Submission *submission,
                         Optimization optimization) {
    Options quiet = *options;
    quiet.only = 0;
    TestRun run = test_run_start(&quiet, submission, ON_MODEL, 0);
    run.optimization = optimization;
    bool started = run_cases(&run);
    Finding finding = started ? run.state->smallest : (Finding){CRASH};
    if (!started)
        gather(run.messages, is_fault, finding.detail, sizeof finding.detail);
    simulation_free(&submission->model);
    rewind(run.counts);
    read_simulation(run.counts, &submission->model);
    char log[2048] = "";
    gather(run.races, is_place_or_fault, log, sizeof log);
    if (*submission->model.fault) {
        finding = (Finding){strstr(log, "FATAL ERROR") ? CRASH : TIMEOUT};
        APPEND(finding.detail, "%s", submission->model.fault);
    } else if (*log) {
        finding.verdict = OCLGRIND;
        snprintf(finding.detail, sizeof finding.detail, "%s", log);
    } else if (finding.verdict == PASSED &&
               !(submission->model.is_scaled && submission->model.count &&
                 submission->model.ms > 0)) {
        finding = (Finding){ON_HOST, .detail = "no kernel was launched"};
    }
    test_run_finish(&run);
    return finding;
}

// Oclgrind 21.10 cannot run all that LLVM makes of a kernel, and miscomputes some of it. So a
// failure is tried again with less optimization, and only a fault that stays is the kernel's.
Finding estimate_time(const Options *options, Submission *submission) {
    Finding finding = {CRASH};
    APPEND(finding.detail, "%s", no_model);
    if (has_model(options))
        finding = run_model(options, submission, UNROLLED);
    if (has_model(options) && finding.verdict != PASSED && finding.verdict != TIMEOUT)
        finding = run_model(options, submission, USUAL);
    if (finding.verdict == OCLGRIND && run_model(options, submission, LITERAL).verdict != OCLGRIND)
        finding = (Finding){WRONG};
    if (finding.verdict != PASSED) {
        simulation_free(&submission->model);
        submission->model.ms = 0;
        APPEND(submission->no_estimate, "%s%.*s",
               finding.verdict == WRONG
                   ? "on Oclgrind the result is wrong, which may be Oclgrind's fault: "
                   : "",
               (int)MIN(strcspn(finding.detail, "\n"), 400), finding.detail);
    }
    finding.number = 0;
    return finding;
}

double recorded_model_ms(const char *chapter) {
    char *path = format_text("%s/../tests/tools/checker/targets.csv", chapter);
    char *text = read_all(path, MAX_SOURCE, &(size_t){0});
    const char *row = strstr(text, file_name(chapter));
    double ms = row ? strtod(row + strlen(file_name(chapter)) + 1, NULL) : 0;
    if (!(ms > 0))
        fail("%s: expected a row such as %s,0.25", path, file_name(chapter));
    free(text);
    free(path);
    return ms;
}

void save_picture(const Options *options, const Submission *submission, const char *kernel) {
    const Record *line = worst_line(&submission->model, kernel);
    if (!line && kernel)
        fail("SHOW=%s: no kernel of that name has accessed memory", kernel);
    if (!line)
        return;
    char *path = format_text("%s/%s/warp.svg", options->build, file_name(submission->chapter));
    draw_request(output_open(path), line);
    outputs_commit();
    printf("\nA picture of one warp at the costliest access: %s\n", path);
    free(path);
}

// The line is "// goal: KERNEL COLUMN <= NUMBER", or with >=.
bool read_goal(const char *path, Goal *goal) {
    char *text = read_source(path, &(const char *){0}), number[32];
    const char *line = text ? strstr(text, "\n// goal:") : NULL;
    if (line && sscanf(line, " // goal: %63s %31s %1[<>]= %31s", goal->kernel, goal->column,
                       goal->side, number) == 4)
        goal->value = strtod(number, NULL);
    free(text);
    return goal->value > 0;
}

void judge_goal(Submission *submission) {
    Goal *goal = &submission->goal;
    Finding *finding = &submission->finding;
    if (submission->model.ms == 0) {
        *finding = (Finding){GOAL_UNKNOWN};
        APPEND(finding->detail,
               "the result is right, but the goal for %s needs the GPU model: %s\n", goal->column,
               submission->no_estimate);
        return;
    }
    goal->found = column_value(&submission->model, goal->kernel, goal->column);
    if (!(*goal->side == '<' ? goal->found <= goal->value : goal->found >= goal->value)) {
        *finding = (Finding){GOAL_MISSED};
        APPEND(finding->detail,
               "the result is right, but %s of '%s' is %.2f, and the goal is at %s %g\n",
               goal->column, goal->kernel, goal->found, *goal->side == '<' ? "most" : "least",
               goal->value);
    }
}
