// The lab runner: the checker starts it on a host that has been built as a shared library. It gives
// that host the chapter's problems, and then times it in turns with the solution.
#include "exam.h"
#include "guard.h"
#include "problem.h"
#include "watch.h"

#include <dlfcn.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LEAST_TURNS = 3, MOST_TURNS = 61, TURNS_MS = 4000 };

typedef struct {
    const char *folder;
    Function *function;
} Host;

// A problem, and what is needed to judge a host on it.
typedef struct {
    Problem problem;
    void *expected, *found;
    size_t count; // of the expected values
    void *originals[2];
} Task;

static Host student, solution;

void *copy_of(const void *values, size_t bytes) {
    return memcpy(allocate(bytes, 1), values, bytes);
}

// A host reads its kernels from the current folder.
static Function *enter(Host *host) {
    if (chdir(host->folder))
        fail("cannot enter %s", host->folder);
    if (!host->function) {
        char *path = format_text("%s/host.so", host->folder);
        void *library = dlopen(path, RTLD_NOW);
        if (library)
            *(void **)&host->function = dlsym(library, lab_function);
        if (!library)
            blame(NO_BUILD, "%s", strstr(dlerror(), "host.so"));
        else if (!host->function)
            blame(NO_BUILD, "host.c has no function %s(), as lab.h declares it", lab_function);
        if (!host->function)
            give_up();
        free(path);
    }
    return host->function;
}

static Task task_start(Problem problem) {
    size_t bytes = grid_bytes(&problem.result);
    Task task = {problem, allocate(bytes, 1), allocate(bytes, 1)};
    for (size_t i = 0; problem.inputs[i].title; i++)
        task.originals[i] = copy_of(problem.inputs[i].values, grid_bytes(&problem.inputs[i]));
    poison(task.expected, bytes); // so that the reference's time has no page faults in it
    double start = now_ms();
    task.count = lab_call(NULL, &problem, task.expected);
    sheet->times.reference = now_ms() - start;
    if (problem.result.values && memcmp(problem.result.values, task.expected,
                                        task.count * cell_size(problem.result.cell)) != 0)
        fail("the reference does not give the result of the worked example");
    return task;
}

static void task_finish(const Task *task) {
    free(task->expected);
    free(task->found);
    free(task->originals[0]);
    free(task->originals[1]);
}

static void free_inputs(const Problem *problem) {
    for (const Grid *input = problem->inputs; input->title; input++)
        free((void *)input->values);
}

// Returns how many values the host has made.
static size_t call(Host *host, const Task *task) {
    Function *function = enter(host);
    poison(task->found, grid_bytes(&task->problem.result));
    watch_start();
    size_t count = lab_call(function, &task->problem, task->found);
    watch_stop();
    return count;
}

// Where another value will do, that becomes the expected one, so that the grid shows only faults.
static bool is_right(const Task *task, size_t count) {
    const Problem *problem = &task->problem;
    Grid expected = problem->result, found = problem->result;
    size_t size = cell_size(found.cell), bytes = task->count * size, first = SIZE_MAX;
    if (count == task->count && memcmp(task->expected, task->found, bytes) == 0)
        return true;
    char *allowed = copy_of(task->expected, bytes);
    expected.values = allowed;
    found.values = task->found;
    for (size_t i = 0; i < task->count; i++) {
        const char *value = (const char *)task->found + i * size;
        if (memcmp(allowed + i * size, value, size) == 0)
            continue;
        if (problem->allows && problem->allows(problem, task->expected, task->found, i))
            memcpy(allowed + i * size, value, size);
        else
            first = MIN(first, i);
    }

    if (count != task->count) {
        mismatch("the number of values: expected %zu, found %zu", task->count, count);
    } else if (first != SIZE_MAX) {
        char place[64], wanted[64];
        snprintf(place, sizeof place, found.height > 1 ? "x %zu, y %zu" : "index %zu",
                 first % found.width, first / found.width);
        snprintf(wanted, sizeof wanted, "%s", cell_text(&expected, first));
        mismatch("at %s: expected %s, found %s", place, wanted, cell_text(&found, first));
    }
    bool right = count == task->count && first == SIZE_MAX;
    expected.width = expected.height > 1 ? expected.width : task->count;
    if (!right)
        show_grids(problem->inputs, expected, task->found);
    free(allowed);
    return right;
}

static bool attempt(Host *host, const Task *task) {
    attempt_start();
    size_t count = call(host, task);
    for (size_t i = 0; i < COUNT(task->originals) && task->originals[i]; i++) {
        const Grid *input = &task->problem.inputs[i];
        if (memcmp(input->values, task->originals[i], grid_bytes(input)) != 0)
            blame(WROTE_INPUT, "the caller's %s has changed", input->title);
    }
    bool right = is_right(task, count);
    if (right && watch.leaks)
        blame(LEAK, "the result is right, but %d of the host's buffers were never released",
              watch.leaks);
    return attempt_finish(right);
}

void try_problem(Problem problem, const char *name, ...) {
    size_t size = grid_bytes(&problem.inputs[0]) + grid_bytes(&problem.inputs[1]);
    if (case_is_due(size)) {
        char text[256];
        FORMAT(text, name);
        Task task = task_start(problem);
        case_start(text, size);
        guard_buffers = !is_simulated();
        attempt(&student, &task);
        guard_buffers = false;
        task_finish(&task);
    }
    free_inputs(&problem);
}

// A piece of the answer that an honest host has no cause to upload: one that is in no input.
static const void *telltale(const Task *task) {
    size_t size = cell_size(task->problem.result.cell), cells = TELLTALE / size;
    for (size_t i = (task->count - cells) / 2; i + cells <= task->count; i++) {
        const char *piece = (const char *)task->expected + i * size;
        bool tells = memcmp(piece, piece + size, TELLTALE - size) != 0;
        for (const Grid *input = task->problem.inputs; tells && input->title; input++)
            tells = !holds_telltale(input->values, grid_bytes(input), piece);
        if (tells)
            return piece;
    }
    return NULL;
}

// The shortest of each host's times counts, since other work on the machine can only add to a time.
static bool take_turns(const Task *task) {
    Times *times = &sheet->times;
    times->own = times->host = INFINITY;
    times->solution = solution.folder ? INFINITY : 0;
    double start = now_ms();
    for (int turn = 0; turn < LEAST_TURNS || (turn < MOST_TURNS && now_ms() < start + TURNS_MS);
         turn++) {
        watch.telltale = turn == 0 ? telltale(task) : NULL;
        if (!attempt(&student, task))
            return false;
        times->own = MIN(times->own, watch.ms);
        times->host = MIN(times->host, watch.host_ms);
        watch.telltale = NULL;
        if (solution.folder) {
            if (!attempt(&solution, task))
                return false;
            times->solution = MIN(times->solution, watch.ms);
        }
    }
    return true;
}

static double copy_ms(const Task *task) {
    const Problem *problem = &task->problem;
    double start = now_ms();
    for (const Grid *input = problem->inputs; input->title; input++) {
        void *volatile copy = copy_of(input->values, grid_bytes(input));
        free(copy);
    }
    void *volatile copy = copy_of(task->expected, grid_bytes(&problem->result));
    free(copy);
    return now_ms() - start;
}

// Without its kernels, an honest host must go wrong. It may also crash or hang, which is no fault.
static void skip_kernels(const Task *task) {
    sheet->finished = watch.skips_kernels = true;
    attempt_start();
    if (is_right(task, call(&student, task))) {
        blame(ON_HOST, "the result is right even if no kernel runs");
        give_up();
    }
    _exit(0);
}

static void time_host(void) {
    if (sheet->smallest.verdict != PASSED || !case_is_due(SIZE_MAX))
        return;
    Task task = task_start(lab_timed(sheet->is_cpu, sheet->times.name));
    case_start(sheet->times.name, SIZE_MAX);
    sheet->times.copy = copy_ms(&task);
    poison_buffers = false;
    if (take_turns(&task))
        skip_kernels(&task);
    give_up();
}

int main(int argc, char **argv) {
    check_start(argc, argv);
    if (!sheet)
        fail("this program is for the checker: run make check LAB=folder");
    student.folder = sheet->kernel;
    solution.folder = *sheet->solution ? sheet->solution : NULL;
    lab_cases();
    if (!small)
        time_host();
    sheet->finished = true;
    _exit(0); // without the destructors of a student's library
}
