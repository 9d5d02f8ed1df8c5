// The line that a terminal shows during a long run.
#include "run.h"

#include <stdio.h>
#include <unistd.h>

volatile sig_atomic_t percent_done = -1;
static volatile sig_atomic_t seconds = 1;

// A timer draws the line, so that it moves during a long kernel too. It may not call printf.
static void tick(int signal_number) {
    char line[] = "\033[Kworking:      s      \r";
    for (int left = ++seconds % 100000, at = 15; left > 0; left /= 10)
        line[at--] = (char)('0' + left % 10);
    for (int left = percent_done, at = 22; left > 0; left /= 10, line[23] = '%')
        line[at--] = (char)('0' + left % 10);
    (void)signal_number;
    if (write(STDERR_FILENO, line, sizeof line - 1) > 0)
        alarm(1);
}

void progress_show(bool shown) {
    struct sigaction action = {.sa_handler = shown ? tick : SIG_IGN, .sa_flags = SA_RESTART};
    if (isatty(STDERR_FILENO) && sigaction(SIGALRM, &action, NULL) == 0)
        alarm(shown ? 2 : 0);
    if (seconds > 1)
        fputs("\033[K", stderr);
}
