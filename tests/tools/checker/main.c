// checker check|grade BUILD CHAPTER...: make calls this, with its variables in the environment.
#include "checker.h"
#include "streams.h"

#include <stdlib.h>
#include <string.h>

static const char *setting(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

static int number_setting(const char *name, int fallback) {
    const char *text = setting(name, NULL);
    if (!text)
        return fallback;
    char *end;
    long number = strtol(text, &end, 10);
    if (*end || number < 1 || number > 1000000)
        fail("%s=%s: expected a whole number from 1 to 1000000", name, text);
    return (int)number;
}

int main(int argc, char **argv) {
    program_name = "checker";
    reserve_standard_streams();
    if (argc < 4)
        fail("usage: checker check|grade BUILD CHAPTER...");
    Options options = {argv[2], argv + 3, setting("OCLGRIND", "oclgrind"),
                       number_setting("TIMEOUT", 30)};
    if (strcmp(argv[1], "grade") == 0) {
        if (!setting("DIR", NULL))
            fail("name the folder of submissions, as in: make grade DIR=submissions");
        if (!setting("GRADES", NULL))
            fail("name the CSV file, as in: make grade DIR=submissions GRADES=grades.csv");
        grade(&options, setting("DIR", NULL), setting("GRADES", NULL));
        return 0;
    }

    static Submission submission;
    options.only = number_setting("CASE", 0);
    if (!(submission.path = setting("KERNEL", NULL)))
        fail("name a kernel file, as in: make check KERNEL=mine.cl; exercises/ has starters");
    if (identify(&options, &submission)) {
        examine(&options, &submission);
        check_machine(&options, &submission);
    }
    report(&options, &submission);
    outputs_commit();
    return submission.finding.verdict != PASSED;
}
