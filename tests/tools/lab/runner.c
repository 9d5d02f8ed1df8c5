// The lab runner: the checker starts it on a host that has been built as a shared library. It gives
// that host the chapter's problems, and then times it.
#include "attempt.h"
#include "guard.h"
#include "problem.h"
#include "watch.h"

#include <dlfcn.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LEAST_TURNS = 3, MOST_TURNS = 61 };
enum { GPU_GROUP = 1024, GPU_LOCAL = 32 << 10 }; // a lab must fit these, which any GPU has

// A problem, and what is needed to judge a host on it.
typedef struct {
    Problem problem;
    void *expected, *found;
    size_t count; // of the expected values
    void *originals[2];
    double reference_ms;
} Task;

size_t last_result_bytes;
static FILE *answers; // what the host made of each problem, or NULL

void *copy_of(const void *values, size_t bytes) {
    return memcpy(allocate(bytes, 1), values, bytes);
}

// A host reads its kernels from the current folder.
static Function *load_host(void) {
    static Function *function;
    if (function)
        return function;
    if (chdir(test_state->kernel))
        fail("cannot enter %s", test_state->kernel);
    void *library = dlopen("./host.so", RTLD_NOW);
    if (library)
        *(void **)&function = dlsym(library, lab_function);
    if (!library)
        report_fault(NO_BUILD, "%s", dlerror());
    else if (!function)
        report_fault(NO_BUILD, "host.c has no function %s(), as lab.h declares it", lab_function);
    if (!function)
        give_up();
    return function;
}

static Task task_start(Problem problem) {
    size_t bytes = grid_bytes(&problem.result);
    Task task = {problem, allocate(bytes, 1), allocate(bytes, 1)};
    for (size_t i = 0; problem.inputs[i].title; i++)
        task.originals[i] = copy_of(problem.inputs[i].values, grid_bytes(&problem.inputs[i]));
    poison(task.expected, bytes); // so that the reference's time has no page faults in it
    double start = now_ms();
    task.count = lab_call(NULL, &problem, task.expected);
    task.reference_ms = now_ms() - start;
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

// Returns how many values the host has made. A host in a sandbox could forge its verdict, so its
// answers are kept, and a runner outside judges them again without loading it.
static size_t call(const Task *task) {
    size_t count = SIZE_MAX, bytes = grid_bytes(&task->problem.result);
    poison(task->found, bytes);
    if (test_state->replays) {
        bool whole =
            fread(&count, sizeof count, 1, answers) && fread(task->found, bytes, 1, answers);
        return whole ? count : SIZE_MAX;
    }
    Function *function = load_host();
    watch_start();
    count = lab_call(function, &task->problem, task->found);
    watch_stop();
    if (answers && !(fwrite(&count, sizeof count, 1, answers) &&
                     fwrite(task->found, bytes, 1, answers) && fflush(answers) == 0))
        fail("cannot keep the answers");
    return count;
}

// A new buffer holds POISON, so a value may show that it was never written, or never cleared.
static void explain_rubbish(const Task *task, size_t i) {
    size_t size = cell_size(task->problem.result.cell), width = MIN(size, 4);
    uint32_t expected = 0, found = 0, rubbish = size == 1 ? (uint8_t)(POISON >> i % 4 * 8) : POISON;
    memcpy(&expected, (const char *)task->expected + i * size, width);
    memcpy(&found, (const char *)task->found + i * size, width);
    bool was_added = false;
    for (uint32_t times = 1; size >= 4 && times <= 4096; times++)
        was_added |= found - expected == times * rubbish;
    if (test_state->running.verdict != PASSED)
        return;
    if (found == rubbish)
        mismatch("that is the rubbish which a new buffer holds, so nothing has written it. Does a "
                 "work-item store it, and does the host download it? If it is a count that stays "
                 "0, zero it first with clEnqueueFillBuffer");
    else if (was_added)
        mismatch("that comes from the rubbish which a new buffer holds. If a kernel adds to a "
                 "buffer, zero it first with clEnqueueFillBuffer");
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
        explain_rubbish(task, first);
    }
    bool right = count == task->count && first == SIZE_MAX;
    expected.width = expected.height > 1 ? expected.width : task->count;
    char title[64];
    snprintf(title, sizeof title, "expected %s", expected.title);
    expected.title = title;
    if (!right)
        show_grids(problem->inputs, expected, task->found);
    free(allowed);
    return right;
}

static bool attempt(const Task *task) {
    attempt_start();
    size_t count = call(task);
    for (size_t i = 0; i < COUNT(task->originals) && task->originals[i]; i++) {
        const Grid *input = &task->problem.inputs[i];
        if (memcmp(input->values, task->originals[i], grid_bytes(input)) != 0)
            report_fault(WROTE_INPUT, "the caller's %s has changed", input->title);
    }
    test_state->leaks = MAX(test_state->leaks, watch.leaks);
    return attempt_finish(is_right(task, count));
}

void try_problem(Problem problem, const char *name, ...) {
    size_t size = grid_bytes(&problem.inputs[0]) + grid_bytes(&problem.inputs[1]);
    if (!test_state) { // for --example
        Task task = task_start(problem);
        task_finish(&task);
        free_inputs(&problem);
        return;
    }
    if (problem.result.values) // the worked example is the best case to fail on
        size = 0;
    if (case_is_due(size)) {
        char text[256];
        FORMAT(text, name);
        Task task = task_start(problem);
        case_start(text, size);
        guard_buffers = !is_simulated();
        attempt(&task);
        guard_buffers = false;
        last_result_bytes = task.count * cell_size(problem.result.cell);
        task_finish(&task);
    }
    free_inputs(&problem);
}

// A piece of the answer that an honest host has no cause to upload: one that is in no input.
static const void *marker_of(const Task *task) {
    size_t size = cell_size(task->problem.result.cell), cells = MARKER_BYTES / size;
    for (size_t i = (task->count - cells) / 2; i + cells <= task->count; i++) {
        const char *piece = (const char *)task->expected + i * size;
        bool tells = memcmp(piece, piece + size, MARKER_BYTES - size) != 0;
        for (const Grid *input = task->problem.inputs; tells && input->title; input++)
            tells = !memmem(input->values, grid_bytes(input), piece, MARKER_BYTES);
        if (tells)
            return piece;
    }
    return NULL;
}

// The shortest time counts, since other work on the machine can only add to a time.
static bool take_turns(const Task *task) {
    Times *times = &test_state->times;
    times->own = times->host = INFINITY;
    double start = now_ms();
    for (int turn = 0;
         turn < LEAST_TURNS || (turn < MOST_TURNS && now_ms() < start + test_state->turns_ms);
         turn++) {
        watch.marker = turn == 0 ? marker_of(task) : NULL;
        if (!attempt(task))
            return false;
        times->own = MIN(times->own, watch.ms);
        times->host = MIN(times->host, watch.host_ms);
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
    watch.marker = NULL;
    test_state->finished = watch.skips_kernels = true;
    attempt_start();
    if (is_right(task, call(task))) {
        report_fault(ON_HOST, "the result is right even if no kernel runs");
        give_up();
    }
    _exit(0);
}

static void time_host(void) {
    if (test_state->smallest.verdict != PASSED || !case_is_due(SIZE_MAX))
        return;
    Task task = task_start(lab_timed(test_state->is_cpu, test_state->times.name));
    case_start(test_state->times.name, SIZE_MAX);
    test_state->times.reference = task.reference_ms;
    test_state->times.copy = copy_ms(&task);
    poison_buffers = false, answers = NULL;
    if (take_turns(&task))
        skip_kernels(&task);
    give_up();
}

int main(int argc, char **argv) {
    if (argc == 2 &&
        strcmp(argv[1], "--example") == 0) { // tries only the reference, with no device
        small = true;
        lab_cases();
        return 0;
    }
    check_start(argc, argv);
    if (!test_state)
        fail("this program is for the checker: run make check LAB=folder");
    if (*test_state->answers &&
        !(answers = fopen(test_state->answers, test_state->replays ? "rb" : "wb")))
        fail("cannot open the file of answers");
    device->max_group = MIN(device->max_group, GPU_GROUP);
    device->max_local = MIN(device->max_local, GPU_LOCAL);
    if (is_modelled())
        lab_modelled();
    else if (!test_state->only_timed)
        lab_cases();
    if (test_state->turns_ms)
        time_host();
    test_state->finished = true;
    _exit(0); // without the destructors of a student's library
}
