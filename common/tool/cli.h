// The command line: the flags that all programs share, and a table for a program's own.
#ifndef CLI_H
#define CLI_H

#include "paths.h"
#include "run.h"

typedef struct {
    const char *name;  // "" in a program that has no commands
    const char *files; // as in the help: "IN OUT"
    const Ladder *ladder;
} Command;

typedef struct {
    const char *name;
    bool takes_value;
    const char *commands; // those that accept it, as in "box cluster"; NULL for all
    const char *value;    // the parser's answer: NULL if absent, "" for a flag without a value
} Flag;

typedef struct {
    const char *name;
    const char *help;
    const Command *commands; // ends with {0}
    Flag *flags;             // ends with {0}
    const Command *command;  // from here on, the parser's answers
    const char *files[2];
    const char *variant; // NULL if absent, which means `fast`; a program may then set its own
    int repeat;          // or 0
} Cli;

// Exits after --help, --version, a --list flag or bad usage.
void cli_parse(Cli *cli, int argc, char **argv);

// A flag's whole numbers, each from `low` to `high`, joined by `separator`. Returns how many.
size_t cli_numbers(const Flag *flag, char separator, long low, long high, long *numbers,
                   size_t capacity);
int64_t cli_number(const Flag *flag, int64_t low, int64_t high, int64_t fallback);

// The index of a flag's value among `choices`, as in "light|dark"; 0 if the flag is absent.
int cli_choice(const Flag *flag, const char *choices);

bool cli_is_fast(const Cli *cli); // whether the program may choose the step

Run *cli_start(const Cli *cli); // opens the device, unless the variant is `reference`
void cli_stop(Run *run);        // call it before printing results
int cli_finish(Run *run);       // commits the outputs, prints --time, closes the device

#endif
