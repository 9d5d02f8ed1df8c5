// The command line of `kth`.
#include "cli.h"
#include "kth.h"

#include <stdio.h>
#include <stdlib.h>

static const char help[] =
    "Usage: kth (--k K[,K...] | --median) [FLAGS] FILE\n"
    "Prints the K-th smallest number of FILE for each K, which counts from 1.\n"
    "  --median      K is half the count, rounded up\n"
    "  --largest     count from the largest\n"
    "  --raw TYPE    FILE is little-endian binary: i32, u32, f32, i64 or f64 (default: text)\n"
    "  --comma WHAT  what the comma in 1,234 is: decimal, thousands or separator\n"
    "\n"
    "Examples:\n"
    "  kth --k 5 numbers.txt\n"
    "  kth --median --raw f32 samples.bin\n";

static const Command commands[] = {{"", "FILE", kth_ladder}, {0}};
enum { K, MEDIAN, LARGEST, RAW, COMMA };
static Flag flags[] = {{"--k", true},   {"--median"},      {"--largest"},
                       {"--raw", true}, {"--comma", true}, {0}};

enum { MAX_RANKS = 1024 };

static List read_list(const char *path) {
    if (flags[RAW].value && flags[COMMA].value)
        fail_usage("--comma is for text, not for --raw");
    if (flags[RAW].value)
        return read_raw(path, cli_choice(&flags[RAW], "i32|u32|f32|i64|f64"));
    Comma comma = cli_choice(&flags[COMMA], "decimal|thousands|separator");
    return read_text(path, flags[COMMA].value ? comma : COMMA_UNKNOWN);
}

int main(int argc, char **argv) {
    Cli cli = {"kth", help, commands, flags};
    cli_parse(&cli, argc, argv);
    if (!flags[K].value == !flags[MEDIAN].value)
        fail_usage("give either --k or --median");
    long ks[MAX_RANKS];
    size_t count = cli_numbers(&flags[K], ',', 1, INT32_MAX, ks, MAX_RANKS);
    List list = read_list(cli.files[0]);
    if (flags[MEDIAN].value)
        ks[count++] = (long)divide_up(list.count, 2);

    uint32_t ranks[MAX_RANKS];
    for (size_t i = 0; i < count; i++) {
        if ((size_t)ks[i] > list.count)
            fail("%s: holds %zu numbers, so K = %ld is out of range", cli.files[0], list.count,
                 ks[i]);
        ranks[i] = flags[LARGEST].value ? list.count - ks[i] : (size_t)ks[i] - 1;
    }

    uint64_t keys[MAX_RANKS];
    Run *run = cli_start(&cli);
    select_keys(run, &list, count, ranks, keys);
    cli_stop(run);

    for (size_t i = 0; i < count; i++) {
        char *text = key_text(list.type, keys[i]);
        puts(text);
        free(text);
    }
    free(list.values);
    return cli_finish(run);
}
