#include "cli.h"

#include "../device.h"
#include "../raw.h"
#include "drivers.h"
#include "program.h"
#include "streams.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

enum {
    VARIANT,
    DEVICE,
    KERNEL,
    GROUP,
    REPEAT,
    TIME,
    PROFILE,
    LIST_VARIANTS,
    LIST_DEVICES,
    HELP,
    VERSION
};
static Flag shared[] = {{"--variant", true}, {"--device", true},  {"--kernel", true},
                        {"--group", true},   {"--repeat", true},  {"--time"},
                        {"--profile"},       {"--list-variants"}, {"--list-devices"},
                        {"--help"},          {"--version"},       {0}};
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

static Flag *find_flag(Flag *flags, const char *name, size_t length) {
    for (Flag *flag = flags; flag->name; flag++)
        if (strlen(flag->name) == length && strncmp(flag->name, name, length) == 0)
            return flag;
    return NULL;
}

// Takes "--name", "--name=value" or "--name value". Returns whether it used `next`.
static bool take_flag(Flag *own, const char *word, const char *next) {
    size_t length = strcspn(word, "=");
    Flag *flag = find_flag(shared, word, length);
    if (!flag && !(flag = find_flag(own, word, length)))
        fail_usage("unknown flag %s", word);
    if (flag->value)
        fail_usage("%s is given twice", flag->name);
    if (!flag->takes_value && word[length])
        fail_usage("%s takes no value", flag->name);
    flag->value = !flag->takes_value ? "" : word[length] ? word + length + 1 : next;
    if (flag->takes_value && (!flag->value || !*flag->value))
        fail_usage("%s needs a value", flag->name);
    return flag->takes_value && !word[length];
}

static void take_word(Cli *cli, const char *word, int *files) {
    if (cli->command) {
        if (*files < (int)COUNT(cli->files))
            cli->files[*files] = word;
        ++*files;
        return;
    }
    for (cli->command = cli->commands; cli->command->name; cli->command++)
        if (strcmp(cli->command->name, word) == 0)
            return;
    fail_usage("unknown command '%s'", word);
}

// Answers a flag that only asks for information. Returns whether there was one.
static bool inform(const Cli *cli) {
    if (shared[HELP].value) {
        printf("%s%s", cli->help, shared_help);
    } else if (shared[VERSION].value) {
        printf("%s (OpenCL Labs) %s\n", cli->name, version);
    } else if (shared[LIST_DEVICES].value) {
        provide_pocl_cache();
        device_list();
    } else if (!cli->command) {
        fail_usage("a command is needed, such as '%s'", cli->commands->name);
    } else if (shared[LIST_VARIANTS].value) {
        printf("reference\tsequential C, without OpenCL\n");
        FOR_EACH_STEP(step, cli->command->ladder) {
            printf("%s\t%s", step->name, step->idea);
            for (int kind = ON_CPU; kind <= ON_GPU; kind++)
                if (step->fast_on & kind)
                    printf(" [fast on a %s%s%s]", kind == ON_CPU ? "CPU" : "GPU",
                           step->fast_with ? " with " : "",
                           step->fast_with ? step->fast_with->name : "");
            putchar('\n');
        }
        printf("fast\tthe best step for the kind of device (the default)\n");
    } else {
        return false;
    }
    return true;
}

static void check_group(const char *variant, const Step *step) {
    const char *text = shared[GROUP].value;
    size_t group[2];
    if (!group_parse(text, group))
        fail_usage("--group %s: expected a width, or a width and a height, as in 64 or 32x8", text);
    if (!step)
        fail_usage("--group is for a named step, not '%s': add one, as in --variant original",
                   variant);
    const char *fault = group_fault(step, group);
    if (fault)
        fail_usage("--group %s: %s", text, fault);
}

static void check_usage(const Cli *cli, int files) {
    const Command *command = cli->command;
    if (files != (strchr(command->files, ' ') ? 2 : 1))
        fail_usage("expected the file names %s, but got %d", command->files, files);
    for (const Flag *flag = cli->flags; flag->name; flag++)
        if (flag->value && flag->commands && word_index(flag->commands, command->name) < 0)
            fail_usage("%s does not apply to '%s'", flag->name, command->name);
    const char *variant = cli->variant ? cli->variant : "fast";
    bool is_step = ladder_find(command->ladder, variant);
    if (!is_step && word_index("reference fast", variant) < 0)
        fail_usage("unknown variant '%s'; --list-variants names them", variant);
    if (shared[KERNEL].value && !is_step)
        fail_usage("--kernel replaces a named step, not '%s': add one, as in --variant original",
                   variant);
    if (shared[GROUP].value)
        check_group(variant, ladder_find(command->ladder, variant));
    if (cli_number(&shared[REPEAT], 1, MAX_REPEAT, 0) && !shared[TIME].value)
        fail_usage("--repeat needs --time");
}

void cli_parse(Cli *cli, int argc, char **argv) {
    program_name = cli->name;
    started = now_ms();
    reserve_standard_streams();
    cli->command = *cli->commands->name ? NULL : cli->commands;
    int files = 0;
    bool flags_ended = false;
    for (int i = 1; i < argc; i++) {
        if (flags_ended || argv[i][0] != '-' || !argv[i][1])
            take_word(cli, argv[i], &files);
        else if (strcmp(argv[i], "--") == 0)
            flags_ended = true;
        else
            i += take_flag(cli->flags, argv[i], argv[i + 1]);
    }
    if (inform(cli)) {
        outputs_commit();
        exit(0);
    }
    cli->variant = shared[VARIANT].value;
    check_usage(cli, files);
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
    for (const char *text = flag->value; text;) {
        long number = (long)take_number(flag, &text, separator, low, high);
        if (count == capacity)
            fail_usage("%s takes at most %zu numbers", flag->name, capacity);
        numbers[count++] = number;
    }
    return count;
}

int64_t cli_number(const Flag *flag, int64_t low, int64_t high, int64_t fallback) {
    const char *text = flag->value;
    return text ? take_number(flag, &text, 0, low, high) : fallback;
}

int cli_choice(const Flag *flag, const char *choices) {
    int index = flag->value ? word_index(choices, flag->value) : 0;
    if (index < 0)
        fail_usage("%s %s: expected %s", flag->name, flag->value, choices);
    return index;
}

// The progress line of a long run. A timer draws it, so it moves during a long kernel too.
static volatile sig_atomic_t seconds = 1;

static void put_digits(char *last, int number) { // a signal handler may not call printf
    do
        *last-- = (char)('0' + number % 10);
    while (number /= 10);
}

static void tick(int signal_number) {
    (void)signal_number;
    char line[] = "\033[Kworking:      s      \r";
    put_digits(line + 15, ++seconds % 100000);
    if (percent_done >= 0) {
        put_digits(line + 22, percent_done);
        line[23] = '%';
    }
    if (write(STDERR_FILENO, line, sizeof line - 1) > 0)
        alarm(1);
}

bool cli_is_fast(const Cli *cli) {
    return !cli->variant || strcmp(cli->variant, "fast") == 0;
}

bool cli_repeats(void) {
    return shared[REPEAT].value;
}

Run *cli_start(const Cli *cli) {
    static Run run;
    run.kernel_path = shared[KERNEL].value;
    run.repeat = (int)cli_number(&shared[REPEAT], 1, MAX_REPEAT, 0);
    if (shared[GROUP].value)
        group_parse(shared[GROUP].value, run.group);
    if (isatty(STDERR_FILENO)) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
        alarm(2);
    }
    run_phase(&run, SETUP);
    const char *variant = cli->variant ? cli->variant : "fast";
    if (strcmp(variant, "reference") != 0) {
        const Ladder *ladder = cli->command->ladder;
        const Step *named = ladder_find(ladder, variant);
        provide_pocl_cache();
        run.device = device_open(shared[DEVICE].value);
        warn_of_driver(run.device);
        if (shared[PROFILE].value)
            profile_start();
        run.step = named ? named : ladder_fast(ladder, run.device);
    }
    return &run;
}

void cli_stop(Run *run) {
    run_phase(run, IDLE);
    signal(SIGALRM, SIG_IGN);
    if (seconds > 1)
        fputs("\033[K", stderr);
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
