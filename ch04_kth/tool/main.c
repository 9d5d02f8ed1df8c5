// The command line of `kth`.
#include "advanced.h"
#include "cli.h"
#include "numbers.h"
#include "percentile.h"

#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: kth (--k K[,K...] | --median | --percentile P[,P...]) [FLAGS] FILE\n"
    "Prints the K-th smallest number of FILE for each K, which counts from 1.\n"
    "  --percentile P  from 0 to 100, interpolated between ranks as in NumPy and R\n"
    "  --median        the same as --percentile 50\n"
    "  --largest       count K from the largest\n"
    "  --raw TYPE      FILE is little-endian binary: i32, u32, f32, i64 or f64 (default: text)\n"
    "  --column C      FILE is a table: C is a number from 1, a heading, or all\n"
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
    "  kth --percentile 5,50,99.9 --column height table.csv\n"
    "  kth --median --raw f32 samples.bin\n";

static const Command commands[] = {{"", "FILE", &kth_ladder}, {0}};
enum { K, MEDIAN, PERCENTILE, LARGEST, RAW, COLUMN, COMMA, UNITS, TRACE, SKIP_MISSING };
static Flag flags[] = {{"--k", true},
                       {"--median"},
                       {"--percentile", true},
                       {"--largest"},
                       {"--raw", true},
                       {"--column", true},
                       {"--comma", true},
                       {"--units", true},
                       {"--trace"},
                       {"--skip-missing"},
                       {0}};

enum { MAX_RANKS = 1024 };

static List read_list(const char *path) {
    for (int flag = COLUMN; flag <= COMMA; flag++)
        if (flags[RAW].value && flags[flag].value)
            fail_usage("%s is for text, not for --raw", flags[flag].name);
    bool skip_missing = flags[SKIP_MISSING].value;
    if (flags[RAW].value)
        return read_raw(path, cli_choice(&flags[RAW], "i32|u32|f32|i64|f64"), skip_missing);
    Comma comma = cli_choice(&flags[COMMA], "decimal|thousands|separator");
    const char *column = flags[COLUMN].value;
    bool is_all = column && strcmp(column, "all") == 0;
    if (column && !column[strspn(column, "0")])
        fail_usage("--column %s: columns count from 1", column);
    return read_text(path, (Format){flags[COMMA].value ? comma : COMMA_UNKNOWN,
                                    is_all ? NULL : column, skip_missing, is_all});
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

static size_t parse_percents(long double percents[MAX_RANKS]) {
    const char *all = flags[MEDIAN].value ? "50" : flags[PERCENTILE].value;
    size_t count = 0;
    for (const char *text = all; text; count++) {
        char *end;
        long double percent = strtold(text, &end);
        if (count == MAX_RANKS || end == text || end != text + strspn(text, "0123456789.") ||
            percent > 100 || (*end && *end != ','))
            fail_usage("--percentile %s: expected up to %d numbers from 0 to 100", all, MAX_RANKS);
        percents[count] = percent;
        text = *end ? end + 1 : NULL;
    }
    return count;
}

static void check_list(const char *path, const List *list) {
    size_t nans = count_nans(list);
    if (list->count == 0)
        fail("%s: holds no numbers", path);
    if (nans && !flags[K].value)
        fail("%s: NaN values: %zu; a percentile needs --skip-missing to leave them out", path,
             nans);
    if (nans)
        notice("%s: NaN values: %zu; they count as the largest, and --skip-missing leaves them out",
               path, nans);
}

int main(int argc, char **argv) {
    Cli cli = {"kth", help, commands, flags};
    cli_parse(&cli, argc, argv);
    if (!flags[K].value + !flags[MEDIAN].value + !flags[PERCENTILE].value != 2)
        fail_usage("give either --k, --median or --percentile");
    choose_variant(&cli);
    long ks[MAX_RANKS];
    long double percents[MAX_RANKS];
    uint32_t ranks[2 * MAX_RANKS];
    size_t k_count = cli_numbers(&flags[K], ',', 1, INT32_MAX, ks, MAX_RANKS);
    size_t percent_count = parse_percents(percents);
    Query query = {0, ranks, cli_number(&flags[UNITS], 1, INT32_MAX, 0),
                   flags[TRACE].value ? stderr : NULL};
    List list = read_list(cli.files[0]);
    check_list(cli.files[0], &list);
    for (size_t i = 0; i < k_count; i++) {
        if ((size_t)ks[i] > list.count)
            fail("%s: K = %ld is out of range: K goes from 1 to the count of numbers, %zu",
                 cli.files[0], ks[i], list.count);
        ranks[query.count++] = flags[LARGEST].value ? list.count - ks[i] : (size_t)ks[i] - 1;
    }
    for (size_t i = 0; i < percent_count; i++) {
        Position position = position_of(percents[i], list.count);
        ranks[query.count++] = position.rank;
        if (position.fraction > 0)
            ranks[query.count++] = position.rank + 1;
    }

    uint64_t keys[COUNT(ranks)], *key = keys;
    Run *run = cli_start(&cli);
    if (cli_is_fast(&cli))
        run->step = fast_step(run->device, &query);
    select_keys(run, &list, &query, keys);
    cli_stop(run);

    for (size_t i = 0; i < k_count + percent_count; i++) {
        long double fraction = k_count ? 0 : position_of(percents[i], list.count).fraction;
        puts(interpolate(list.type, key[0], key[fraction > 0], fraction).chars);
        key += 1 + (fraction > 0);
    }
    free(list.values);
    return cli_finish(run);
}
