#include "cli.h"

#include "program.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <string.h>

static const char version[] = "0.1.0";
static const char shared_help[] =
    "\nFlags of all chapters:\n"
    "  --variant NAME    reference, original, another step, or fast (the default)\n"
    "  --list-variants   the command's variants and their ideas\n"
    "  --device SEL      cpu, gpu, an index, or part of a name (default: $OPENCL_DEVICE,\n"
    "                    else the first GPU, else the first device, that will do)\n"
    "  --list-devices    the devices of all platforms\n"
    "  --kernel FILE.cl  build this file in place of the named step's source\n"
    "  --group W[xH]     the size of the named step's work-groups, where it is free\n"
    "  --profile         print each kernel's launches and its own time on stderr\n"
    "  --time            print times on stderr\n"
    "  --repeat N        with --time: compute_ms is the median of N runs after a warm-up\n"
    "  --help, --version\n"
    "A file name of - is stdin or stdout.\n";

enum { VARIANT, DEVICE, KERNEL, GROUP, REPEAT, TIME, PROFILE, VARIANTS, DEVICES, HELP, VERSION };
static Flag shared[] = {{"--variant", true}, {"--device", true},  {"--kernel", true},
                        {"--group", true},   {"--repeat", true},  {"--time"},
                        {"--profile"},       {"--list-variants"}, {"--list-devices"},
                        {"--help"},          {"--version"}};
static Run the_run;
static double started;

// The position of `word` among those of `list`, or -1.
static int word_index(const char *list, const char *word) {
    for (int index = 0; *list; index++) {
        size_t length = strcspn(list, " |");
        if (length == strlen(word) && strncmp(list, word, length) == 0)
            return index;
        list += length + (list[length] != 0);
    }
    return -1;
}

static void take_word(Cli *cli, const char *word, size_t *files) {
    if (cli->command) {
        cli->files[MIN(*files, 1)] = word;
        ++*files;
        return;
    }
    for (cli->command = cli->commands; strcmp(cli->command->name, word) != 0; cli->command++)
        if (!cli->command[1].name)
            fail_usage("unknown command '%s'", word);
}

// Returns the number of file names.
static size_t take_words(Cli *cli, int argc, char **argv) {
    enum { FIRST_FLAG = 256, MAX_FLAGS = 32 }; // the codes of getopt_long()
    Flag *flags[MAX_FLAGS];
    struct option options[MAX_FLAGS] = {0};
    for (size_t i = 0;
         (flags[i] = i < COUNT(shared) ? &shared[i] : &cli->flags[i - COUNT(shared)])->name; i++)
        options[i] =
            (struct option){flags[i]->name + 2, flags[i]->takes_value, NULL, FIRST_FLAG + i};
    size_t files = 0;
    while (optind < argc && strcmp(argv[optind], "--") != 0) {
        int at = optind, code = getopt_long(argc, argv, "+:", options, NULL);
        if (code == -1)
            take_word(cli, argv[optind++], &files);
        else if (code == '?')
            fail_usage(optopt < FIRST_FLAG ? "unknown flag %s" : "%s takes no value", argv[at]);
        else if (code == ':' || (optarg && !*optarg))
            fail_usage("%s needs a value", argv[at]);
        else if (flags[code - FIRST_FLAG]->value)
            fail_usage("%s is given twice", flags[code - FIRST_FLAG]->name);
        else
            flags[code - FIRST_FLAG]->value = optarg ? optarg : "";
    }
    while (++optind < argc) // those after --
        take_word(cli, argv[optind], &files);
    return files;
}

static void list_devices(void) {
    Device devices[MAX_DEVICES];
    for (size_t i = 0, count = find_devices(devices); i < count; i++)
        printf("%zu\t%s\t%s\n", i, devices[i].kind, devices[i].name);
}

static void list_variants(const Ladder *ladder) {
    printf("reference\tsequential C, without OpenCL\n");
    FOR_EACH_STEP(step, ladder) {
        printf("%s\t%s", step->name, step->idea);
        for (int kind = ON_CPU; kind <= ON_GPU; kind++)
            if (step->fast_on & kind)
                printf(" [fast on a %s%s%s]", kind == ON_CPU ? "CPU" : "GPU",
                       step->fast_with ? " with " : "",
                       step->fast_with ? step->fast_with->name : "");
        putchar('\n');
    }
    printf("fast\tthe best step for the kind of device (the default)\n");
}

static void check_usage(const Cli *cli, size_t files) {
    const Command *command = cli->command;
    if (files != (strchr(command->files, ' ') ? 2 : 1))
        fail_usage("expected the file names %s, but got %zu", command->files, files);
    for (const Flag *flag = cli->flags; flag->name; flag++)
        if (flag->value && flag->commands && word_index(flag->commands, command->name) < 0)
            fail_usage("%s does not apply to '%s'", flag->name, command->name);
    const char *variant = cli->variant ? cli->variant : "fast", *group = shared[GROUP].value;
    const Step *step = ladder_find(command->ladder, variant);
    if (!step && word_index("reference fast", variant) < 0)
        fail_usage("unknown variant '%s'; --list-variants names them", variant);
    if (group && !group_parse(group, the_run.group))
        fail_usage("--group %s: expected a width, or a width and a height, as in 32x8", group);
    if (!step && (group || the_run.kernel_path))
        fail_usage("%s is for a named step, not '%s': add one, as in --variant original",
                   shared[group ? GROUP : KERNEL].name, variant);
    if (group && group_fault(step, the_run.group))
        fail_usage("--group %s: %s", group, group_fault(step, the_run.group));
    if (the_run.repeat && !shared[TIME].value)
        fail_usage("--repeat needs --time");
}

void cli_parse(Cli *cli, int argc, char **argv) {
    program_name = cli->name;
    started = now_ms();
    keep_inheritance();
    provide_pocl_cache();
    cli->command = *cli->commands->name ? NULL : cli->commands;
    size_t files = take_words(cli, argc, argv);
    cli->variant = shared[VARIANT].value;
    the_run.kernel_path = shared[KERNEL].value;
    the_run.repeat = cli->repeat = (int)cli_number(&shared[REPEAT], 1, MAX_REPEAT, 0);
    if (shared[HELP].value)
        printf("%s%s", cli->help, shared_help);
    else if (shared[VERSION].value)
        printf("%s (OpenCL Labs) %s\n", cli->name, version);
    else if (shared[DEVICES].value)
        list_devices();
    else if (!cli->command)
        fail_usage("a command is needed, such as '%s'", cli->commands->name);
    else if (shared[VARIANTS].value)
        list_variants(cli->command->ladder);
    else {
        check_usage(cli, files);
        return;
    }
    outputs_commit();
    exit(0);
}

// Reads the number at `*text`, and moves that past its separator, or to NULL after the last.
static int64_t take_number(const Flag *flag, const char **text, char separator, long long low,
                           long long high) {
    char *end;
    errno = 0;
    long long number = strtoll(*text, &end, 10);
    if (!isdigit((unsigned char)**text) || errno || number < low || number > high ||
        (*end && *end != separator))
        fail_usage("%s %s: expected %s from %lld to %lld", flag->name, flag->value,
                   separator ? "whole numbers" : "a whole number", low, high);
    *text = *end ? end + 1 : NULL;
    return number;
}

size_t cli_numbers(const Flag *flag, char separator, long low, long high, long *numbers,
                   size_t capacity) {
    size_t count = 0;
    for (const char *text = flag->value; text; count++) {
        if (count == capacity)
            fail_usage("%s takes at most %zu numbers", flag->name, capacity);
        numbers[count] = (long)take_number(flag, &text, separator, low, high);
    }
    return count;
}

int64_t cli_number(const Flag *flag, int64_t low, int64_t high, int64_t fallback) {
    return flag->value ? take_number(flag, &(const char *){flag->value}, 0, low, high) : fallback;
}

int cli_choice(const Flag *flag, const char *choices) {
    int index = flag->value ? word_index(choices, flag->value) : 0;
    if (index < 0)
        fail_usage("%s %s: expected %s", flag->name, flag->value, choices);
    return index;
}

bool cli_is_fast(const Cli *cli) {
    return !cli->variant || strcmp(cli->variant, "fast") == 0;
}

Run *cli_start(const Cli *cli) {
    const Ladder *ladder = cli->command->ladder;
    progress_show(true);
    profile_wanted = shared[PROFILE].value;
    run_phase(&the_run, SETUP);
    if (cli_is_fast(cli) || (the_run.step = ladder_find(ladder, cli->variant)))
        the_run.device = device_open(shared[DEVICE].value);
    if (the_run.device && !profile_wanted)
        drop_profiling(the_run.device);
    if (cli_is_fast(cli))
        the_run.step = ladder_fast(ladder, the_run.device);
    return &the_run;
}

void cli_stop(Run *run) {
    run_phase(run, IDLE);
    progress_show(false);
}

int cli_finish(Run *run) {
    static const char *const phases[PHASES] = {"setup", "build", "upload", "compute", "download"};
    outputs_commit();
    if (shared[TIME].value) {
        fprintf(stderr, "device %s\nvariant %s\n", run->device ? run->device->name : "host",
                run->step ? run->step->name : "reference");
        for (int phase = 0; phase < PHASES; phase++)
            fprintf(stderr, "%s_ms %.3f\n", phases[phase], run->ms[phase]);
        fprintf(stderr, "total_ms %.3f\n", now_ms() - started);
    }
    profile_print();
    programs_release();
    if (run->device)
        device_close(run->device);
    return 0;
}
