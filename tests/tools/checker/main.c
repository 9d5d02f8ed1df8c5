// checker check|simulate|grade|tune BUILD CHAPTER...: make calls this, with its variables in the
// environment. checker points FILE MS SOLUTION_MS: the points that FILE's thresholds give a right
// result.
#include "group.h"
#include "process.h"

#include <stdlib.h>
#include <unistd.h>

static const char *setting(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

static int number_setting(const char *name, int fallback) {
    const char *text = setting(name, NULL);
    if (!text)
        return fallback;
    char *end;
    long number = strtol(text, &end, 10);
    if (*end || number < 1 || number > 1000000)
        fail("%s=%s: expected a whole number from 1 to 1000000", name, text);
    return (int)number;
}

// Returns the setting of one of the two, and tells which.
static const char *one_of(const char *first, const char *second, bool *is_second,
                          const char *remedy) {
    const char *a = setting(first, NULL), *b = setting(second, NULL);
    if (a && b)
        fail("%s and %s are both set; give one of them", first, second);
    if (!a && !b)
        fail("%s", remedy);
    *is_second = b;
    return a ? a : b;
}

static void require_one_chapter(const Options *options) {
    if (options->chapters[1])
        fail("each chapter has its own lab, so run make in the chapter's folder");
}

// The place of the setting among the `words`, which are set apart by spaces.
static int choice_setting(const char *name, const char *fallback, const char *words) {
    const char *value = setting(name, fallback), *word = words;
    for (int place = 0; *word; place++, word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (length == strlen(value) && strncmp(word, value, length) == 0)
            return place;
        word += length;
    }
    fail("%s=%s: expected one of: %s", name, value, words);
}

static void set_sandbox(Options *options, const char *fallback) {
    options->sandbox = choice_setting("SANDBOX", fallback, "none bubblewrap user");
    if (options->sandbox == AS_NOBODY && geteuid() != 0)
        fail("SANDBOX=user is for root, in a container");
    FILE *messages = new_file(0);
    char cause[1024] = "";
    if (options->sandbox &&
        run_command(options, (char *[]){"true", NULL}, (const char *[]){NULL}, NULL, messages)) {
        gather(messages, is_fault, cause, sizeof cause);
        fail("%sthe sandbox does not work here. Install bubblewrap with: make setup "
             "EXTRAS=bubblewrap. "
             "SANDBOX=none runs the submissions with all your rights",
             cause);
    }
    fclose(messages);
}

static int check(Options *options) {
    static Submission submission;
    submission.path =
        one_of("KERNEL", "LAB", &submission.is_lab,
               "name a kernel file or a lab's folder, as in: make check KERNEL=mine.cl, or make "
               "check LAB=lab; exercises/ and lab/ have starters");
    options->only = number_setting("CASE", 0);
    const char *group = setting("GROUP_SIZE", NULL), *kind = setting("KIND", NULL),
               *results = setting("RESULTS", NULL);
    if (group && (submission.is_lab || !group_parse(group, options->group)))
        fail(
            "GROUP=%s: expected a kernel's work-group, as in 64 or 32x8; a lab's host sets its own",
            group);
    if (kind && (!submission.is_lab || (strcmp(kind, "cpu") != 0 && strcmp(kind, "gpu") != 0)))
        fail("KIND=%s: expected cpu or gpu, for a lab", kind);
    options->kind = !kind ? 0 : *kind == 'c' ? ON_CPU : ON_GPU;
    if (submission.is_lab)
        require_one_chapter(options);
    if (results && options->only)
        fail("RESULTS needs all the cases, so leave out CASE");
    if (results)
        output_check(results, submission.is_lab ? NULL : submission.path);

    set_sandbox(options, "none");
    assess(options, &submission);
    report(stdout, options, &submission);
    if (results && submission.finding.verdict != DRIVER_FAULT)
        write_results(output_open(results), options, &submission);
    outputs_commit();
    return submission.finding.verdict != PASSED;
}

static int simulate_one(Options *options) {
    static Submission submission;
    const char *step = setting("STEP", NULL), *group = setting("GROUP_SIZE", NULL);
    if (step && (setting("KERNEL", NULL) || setting("LAB", NULL)))
        fail("give only one of STEP, KERNEL and LAB");
    if (step)
        choose_step(options, &submission, step);
    else
        submission.path = one_of("KERNEL", "LAB", &submission.is_lab,
                                 "name a step, a kernel file or a lab's folder, as in: "
                                 "make simulate STEP='gauss tiled', KERNEL=mine.cl or LAB=lab");
    if (group && (submission.is_lab || !group_parse(group, options->group)))
        fail("GROUP=%s: expected a kernel's work-group, as in 64 or 32x8", group);
    if (submission.is_lab)
        require_one_chapter(options);
    if (!has_model(options))
        fail("there is no GPU model: %s", no_model);
    if (step || (submission.is_lab ? build_lab : identify)(options, &submission))
        submission.finding = estimate_time(options, &submission);
    const Finding *finding = &submission.finding;
    if (finding->verdict != PASSED)
        fail("%s has no estimate: %s%s\n%s", submission.path, verdict_name(finding->verdict),
             finding->verdict == WRONG ? ". If `make check` passes it, then Oclgrind miscomputes it"
                                       : "",
             finding->detail);
    printf("%s is right on a small case, with %s.\n", submission.path, oclgrind_version(options));
    print_simulation(stdout, &submission.model);
    save_picture(options, &submission, setting("SHOW", NULL));
    if (setting("CSV", NULL))
        write_csv(output_open(setting("CSV", NULL)), &submission.model);
    printf("model_ms %.4g\n", submission.model.ms);
    outputs_commit();
    return 0;
}

static int grade_all(Options *options) {
    bool labs;
    const char *folder =
        one_of("DIR", "LABS", &labs,
               "name the folder of submissions, as in: make grade DIR=submissions, or for "
               "labs make grade LABS=submissions");
    if (!setting("GRADES", NULL))
        fail("name the CSV file, as in: make grade DIR=submissions GRADES=grades.csv");
    if (labs)
        require_one_chapter(options);
    if ((labs || *options->exercise) && !options->by_device && !has_model(options))
        fail("the points need the GPU model, but %s. CLOCK=device grades by measured time",
             no_model);
    options->class_folder = folder;
    set_sandbox(options, "bubblewrap");
    grade(options, folder, labs, setting("GRADES", NULL));
    return 0;
}

static int tune_one(const Options *options) {
    static Submission submission;
    bool is_step;
    submission.path = one_of("KERNEL", "STEP", &is_step,
                             "name a step or a kernel file, as in: make tune STEP='gauss tiled', "
                             "or make tune KERNEL=mine.cl");
    if (is_step)
        choose_step(options, &submission, submission.path);
    else if (!identify(options, &submission))
        fail("%s: %s", submission.path, submission.finding.detail);
    bool right = tune(*options, &submission);
    outputs_commit();
    return !right;
}

static double milliseconds(const char *text) {
    char *end;
    double ms = strtod(text, &end);
    if (*end || !(ms > 0))
        fail("%s: expected a time in milliseconds", text);
    return ms;
}

int main(int argc, char **argv) {
    program_name = "checker";
    keep_inheritance();
    if (argc == 5 && strcmp(argv[1], "points") == 0) {
        Scale scale = read_scale(argv[2]);
        int speed = speed_points(&scale, milliseconds(argv[3]), milliseconds(argv[4]));
        printf("points %d of %d\n", scale.right + speed, most_points(&scale));
        outputs_commit();
        return 0;
    }
    if (argc < 4)
        fail("usage: checker check|simulate|grade|tune BUILD CHAPTER..., or checker points FILE MS "
             "SOLUTION_MS");
    static Options options;
    options = (Options){argv[2], argv + 3, setting("OCLGRIND", "oclgrind"),
                        number_setting("TIMEOUT", 30)};
    char *usual = format_text("%s/../tests/tools/checker/points.txt", argv[3]);
    options.scale = read_scale(setting("POINTS", usual));
    free(usual);
    options.by_device = choice_setting("CLOCK", "model", "model device");
    if (setting("EXERCISE", NULL))
        set_exercise(&options, setting("EXERCISE", NULL));
    return strcmp(argv[1], "grade") == 0      ? grade_all(&options)
           : strcmp(argv[1], "simulate") == 0 ? simulate_one(&options)
           : strcmp(argv[1], "tune") == 0     ? tune_one(&options)
                                              : check(&options);
}
