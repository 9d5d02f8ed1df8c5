// lab_build(), which each lab.h declares. A text is compiled once, however many cases ask for it.
#include "source.h"
#include "watch.h"

#include <stdlib.h>
#include <string.h>

typedef struct Built {
    char *source, *options;
    cl_program program;
    struct Built *next;
} Built;

cl_program lab_build(const Device *device, const char *file, const char *options);

cl_program lab_build(const Device *device, const char *file, const char *options) {
    static Built *all;
    watch_pause();
    Built wanted = {user_source(file), format_text("-cl-std=CL1.2 %s", options ? options : ""),
                    NULL, all};
    const Built *built = all;
    while (built && (strcmp(built->source, wanted.source) != 0 ||
                     strcmp(built->options, wanted.options) != 0))
        built = built->next;
    if (built) {
        free(wanted.source);
        free(wanted.options);
    } else {
        wanted.program = device_build(device, file, wanted.source, wanted.options);
        built = all = memcpy(allocate(1, sizeof wanted), &wanted, sizeof wanted);
    }
    CHECK(clRetainProgram(built->program));
    return resume_object(built->program);
}
