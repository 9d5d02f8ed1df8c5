// The checker behind `make check`, `make simulate`, `make grade` and `make tune`.
#ifndef CHECKER_H
#define CHECKER_H

#include "paths.h"
#include "points.h"
#include "simulate.h"
#include "test_state.h"

#include <string.h>

enum { MAX_SOURCE = 1 << 20 }; // as in common/tool/source.c

typedef struct {
    const char *build;    // the folder that has each chapter's test program and lab runner
    char **chapters;      // their folders; ends with NULL
    const char *oclgrind; // the command
    int seconds;          // for one case
    int only;             // the one case to run, or 0 for all
    bool only_timed;
    size_t group[2];    // GROUP, or 0
    int kind;           // KIND, as ON_CPU or ON_GPU, or 0
    char exercise[128]; // the step of the EXERCISE that was set, or ""
    Scale scale;
    bool by_device; // CLOCK=device: the points come from the measured time, and not from model_ms
    enum { NO_SANDBOX, BUBBLEWRAP, AS_NOBODY } sandbox;
    const char *class_folder; // of `make grade`, or NULL
} Options;

// What a warm-up must reach on the GPU model.
typedef struct {
    char kernel[64], column[32], side[2]; // the side is "<" or ">"
    double value, found;                  // the first is 0 if there is no goal
} Goal;

// A kernel file, or a lab's folder.
typedef struct {
    const char *path;
    bool is_lab;
    // From identify() or build_lab().
    const char *chapter; // its folder
    char replaces[128];  // as in "gauss tiled"
    char step[64];
    char built[PATH_MAX];       // a lab's copy, with its host.so
    char solution[PATH_MAX];    // the step's file, or a lab's built solution. "" in a hand-out
    char copy_of[NAME_MAX + 1]; // a file of the chapter's kernels/, or ""
    // From examine().
    Finding finding;
    int cases, simulated_cases;
    char device[256], warnings[2048];
    bool is_cpu;
    size_t max_group;
    Groups groups;
    char not_simulated[512]; // why Oclgrind did not look, or ""
    bool simulated;          // Oclgrind looked at the small cases, so a finding is its own
    char diagnosis[2048];    // what Oclgrind says of the case that failed on the device
    Times times;
    int leaks;
    bool reversed;    // it failed only with the work-items in reverse order
    bool plain_loops; // PoCL got the kernels right only with its simplest way of building them
    // From assess().
    Simulation model;      // its `ms` is 0 if there is no estimate
    char no_estimate[512]; // why not
    double target_ms;      // the model_ms of the solution's last stage
    Goal goal;
} Submission;

static inline const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// Whether the submission failed on one of the cases, and not before them.
static inline bool has_case(const Finding *finding) {
    return finding->verdict > NO_BUILD && finding->number > 0;
}

// Appends to the string in an array, as far as it has room.
#define APPEND(array, ...)                                                                         \
    snprintf((array) + strlen(array), sizeof(array) - strlen(array), __VA_ARGS__)

// text.c
// The text without a byte-order mark. Returns NULL, and says why, where read_all() would exit.
char *read_source(const char *path, const char **fault);
size_t blank_length(const char *text); // of the comment or white space at its start
// A hash of the tokens of a file, or of a lab's sources, without their names. 0 for
// none.
uint64_t file_likeness(const char *path);
uint64_t lab_likeness(const char *folder);

// source.c
bool identify(const Options *options, Submission *submission); // false if it is for no step here
bool is_kernel_file(const char *path);
void set_exercise(Options *options, const char *name);
void choose_step(const Options *options, Submission *submission,
                 const char *name); // as its own file

// folder.c. Returns the folder that has the host.c, which lies in `root`, or NULL and the reason.
char *find_lab(const Options *options, const char *path, char root[PATH_MAX], Finding *finding);
char *lab_solution(const char *chapter); // its folder, or NULL in a hand-out
bool is_lab_file(const char *name);

// lab.c
bool build_lab(const Options *options, Submission *submission); // false if it has failed already
void new_folder(const Options *options, const char *name, char path[PATH_MAX]); // a temporary one

// model.c
extern const char *const no_model; // what to say where has_model() is false
bool has_model(const Options *options);
const char *oclgrind_version(const Options *options); // as in "Oclgrind 21.10", or ""
Finding estimate_time(const Options *options, Submission *submission); // sets its `model`
double recorded_model_ms(const char *chapter);                         // of its lab's solution
void save_picture(const Options *options, const Submission *submission, const char *kernel);
bool read_goal(const char *path, Goal *goal);
void judge_goal(Submission *submission);

// examine.c: runs the cases, and then Oclgrind's
void examine(const Options *options, Submission *submission);
Finding try_case(const Options *options, const Submission *submission, int number);
bool save_input(const Options *options, const Submission *submission, Commands commands);

// control.c
// Identifies or builds, and examines. Exits if the solution fails the case that the submission
// failed.
void assess(const Options *options, Submission *submission);
bool earns_points(const Options *options, const Submission *submission);
int points_of(const Options *options, const Submission *submission);

// report.c: for the student
void report(FILE *out, const Options *options, const Submission *submission);
const char *verdict_name(Verdict verdict);
const char *explain_log(const char *log); // what a report of Oclgrind's means

char *report_text(const Options *options, const Submission *submission); // as a new string

// results.c: the report and the points, in Gradescope's format
void write_results(FILE *out, const Options *options, const Submission *submission);

// grades.c: a CSV row for each kernel under `folder`, or for each lab in it
void grade(const Options *options, const char *folder, bool labs, const char *csv_path);

// tune.c: returns whether all the sizes that ran were right
bool tune(Options options, Submission *submission);

#endif
