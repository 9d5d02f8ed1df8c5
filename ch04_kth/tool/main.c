// The command line of `kth`.
#include "advanced.h"
#include "cli.h"
#include "numbers.h"

#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: kth (--k K[,K...] | --median) [FLAGS] FILE\n"
    "Prints the K-th smallest number of FILE for each K, which counts from 1.\n"
    "  --median        K is half the count, rounded up\n"
    "  --largest       count from the largest\n"
    "  --raw TYPE      FILE is little-endian binary: i32, u32, f32, i64 or f64 (default: text)\n"
    "  --column C      FILE is a table: take its column C, counted from 1\n"
    "  --comma WHAT    what the comma in 1,234 is: decimal, thousands or separator\n"
    "  --skip-missing  leave out NaN, NA, n/a, #N/A and empty cells\n"
    "  --units Q       the chunks of `original` (default: the square root of the count)\n"
    "  --trace         print each round on stderr\n"
    "With --units or --trace, the default variant is `original`.\n"
    "\n"
    "Examples:\n"
    "  kth --k 5 numbers.txt\n"
    "  kth --k 5 --units 3 --trace numbers.txt\n"
    "  kth --k 1,2,3 --largest --column 2 table.csv\n"
    "  kth --median --raw f32 samples.bin\n";

static const Command commands[] = {{"", "FILE", &kth_ladder}, {0}};
enum { K, MEDIAN, LARGEST, RAW, COLUMN, COMMA, UNITS, TRACE, SKIP_MISSING };
static Flag flags[] = {
    {"--k", true},     {"--median"},      {"--largest"}, {"--raw", true},    {"--column", true},
    {"--comma", true}, {"--units", true}, {"--trace"},   {"--skip-missing"}, {0}};

enum { MAX_RANKS = 1024 };

static List read_list(const char *path) {
    for (int flag = COLUMN; flag <= COMMA; flag++)
        if (flags[RAW].value && flags[flag].value)
            fail_usage("%s is for text, not for --raw", flags[flag].name);
    bool skip_missing = flags[SKIP_MISSING].value;
    if (flags[RAW].value)
        return read_raw(path, cli_choice(&flags[RAW], "i32|u32|f32|i64|f64"), skip_missing);
    Comma comma = cli_choice(&flags[COMMA], "decimal|thousands|separator");
    return read_text(path, (Format){flags[COMMA].value ? comma : COMMA_UNKNOWN,
                                    cli_number(&flags[COLUMN], 1, INT32_MAX, 0), skip_missing});
}

// The slides' flags choose the slides' kernels, unless the user names others.
static void choose_variant(Cli *cli) {
    if (!flags[UNITS].value && !flags[TRACE].value)
        return;
    if (!cli->variant)
        cli->variant = "original";
    if (flags[UNITS].value && strcmp(cli->variant, "original") != 0)
        fail_usage("--units is the Q of --variant original; '%s' has none", cli->variant);
    if (strcmp(cli->variant, "reference") == 0)
        fail_usage("--trace shows the rounds of kernels, and 'reference' has none");
}

int main(int argc, char **argv) {
    Cli cli = {"kth", help, commands, flags};
    cli_parse(&cli, argc, argv);
    if (!flags[K].value == !flags[MEDIAN].value)
        fail_usage("give either --k or --median");
    choose_variant(&cli);
    long ks[MAX_RANKS];
    uint32_t ranks[MAX_RANKS];
    Query query = {cli_numbers(&flags[K], ',', 1, INT32_MAX, ks, MAX_RANKS), ranks,
                   cli_number(&flags[UNITS], 1, INT32_MAX, 0), flags[TRACE].value ? stderr : NULL};
    List list = read_list(cli.files[0]);
    if (flags[MEDIAN].value)
        ks[query.count++] = (long)divide_up(list.count, 2);
    for (size_t i = 0; i < query.count; i++) {
        if ((size_t)ks[i] > list.count)
            fail("%s: K = %ld is out of range: K goes from 1 to the count of numbers, %zu",
                 cli.files[0], ks[i], list.count);
        ranks[i] = flags[LARGEST].value ? list.count - ks[i] : (size_t)ks[i] - 1;
    }

    uint64_t keys[MAX_RANKS];
    Run *run = cli_start(&cli);
    if (cli_is_fast(&cli))
        run->step = fast_step(run->device, query.count);
    select_keys(run, &list, &query, keys);
    cli_stop(run);

    for (size_t i = 0; i < query.count; i++)
        puts(key_text(list.type, keys[i]).chars);
    free(list.values);
    return cli_finish(run);
}
