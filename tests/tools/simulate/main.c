// simulate [--csv FILE] [--svg FILE] PROGRAM ARGUMENTS...: runs any OpenCL program on the model.
#include "paths.h"
#include "simulate.h"

#include <getopt.h>
#include <limits.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char help[] =
    "Usage: simulate [--csv FILE] [--svg FILE] PROGRAM ARGUMENTS...\n"
    "Runs an OpenCL program on Oclgrind, and reports what an H100 would make of its kernels.\n"
    "Give it a small input: Oclgrind runs about ten million instructions a second.\n"
    "  --csv FILE  also write the kernels' rows as CSV\n"
    "  --svg FILE  draw one warp's accesses at the costliest line\n"
    "\n"
    "Example:\n"
    "  simulate --svg warp.svg filters gauss --variant tiled small.pgm out.pgm\n";

// Returns its status. Oclgrind writes the first race or stray access to `log`.
static int run_program(char **words, int count, FILE *counts, FILE *log) {
    char *path = descriptor_path(fileno(log));
    char *own[] = {"oclgrind", "--data-races", "--max-errors", "1", "--log", path, PRELOADED};
    char **all = allocate(COUNT(own) + count + 1, sizeof *all);
    memcpy(all, own, sizeof own);
    memcpy(all + COUNT(own), words, (count + 1) * sizeof *all);
    int status = 1;
    pid_t child = fork();
    if (child == 0) {
        char self[PATH_MAX] = "";
        if (readlink("/proc/self/exe", self, sizeof self - 1) < 0)
            fail("cannot find the plugin without /proc");
        pose_as_gpu(format_text("%s.so", self), counts, UNROLLED);
        execvp(*all, all);
        fail("cannot run oclgrind; install it with: make setup EXTRAS=oclgrind");
    }
    waitpid(child, &status, 0);
    free(path);
    free(all);
    return status;
}

// Oclgrind has the right line numbers, but below each it quotes the wrong line.
static bool print_faults(FILE *log) {
    bool found = false;
    for (char line[1024]; fgets(line, sizeof line, log); found = true)
        if (strncmp(line, "\t  ", 3) != 0 && strncmp(line, "Oclgrind:", 9) != 0 && strlen(line) > 2)
            fputs(line, stderr);
    return found;
}

int main(int argc, char **argv) {
    static const struct option options[] = {
        {"csv", true, NULL, 'c'}, {"svg", true, NULL, 's'}, {"help", false, NULL, 'h'}, {0}};
    program_name = "simulate";
    keep_inheritance();
    const char *csv = NULL, *svg = NULL;
    for (int code; (code = getopt_long(argc, argv, "+", options, NULL)) != -1;) {
        if (code == 'h')
            return fputs(help, stdout) == EOF;
        if (code == '?')
            fail_usage("the program's own flags go after its name");
        output_check(*(code == 'c' ? &csv : &svg) = optarg, NULL);
    }
    if (optind == argc)
        fail_usage("name a program to run");

    FILE *counts = temporary_file(), *log = temporary_file();
    int status = run_program(argv + optind, argc - optind, counts, log);
    static Simulation simulation;
    rewind(counts), rewind(log);
    read_simulation(counts, &simulation);
    if (*simulation.fault)
        fail("there is no estimate: %s", simulation.fault);
    if (print_faults(log))
        fail("there is no estimate: a kernel has the data race or the stray access above");
    if (status != 0)
        fail("there is no estimate: %s failed. If it works on a real device, then Oclgrind may "
             "miscompute a kernel",
             argv[optind]);
    if (simulation.count == 0)
        fail("%s launched no kernel", argv[optind]);

    print_simulation(stderr, &simulation);
    if (csv)
        write_csv(output_open(csv), &simulation);
    if (svg && !worst_line(&simulation, NULL))
        fail("%s: there is no access to memory to draw", svg);
    if (svg)
        draw_request(output_open(svg), worst_line(&simulation, NULL));
    outputs_commit();
    simulation_free(&simulation);
    return 0;
}
