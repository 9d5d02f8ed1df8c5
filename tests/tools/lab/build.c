// lab_build(), which each lab.h declares. A file is compiled once, however many cases ask for it.
#include "source.h"
#include "watch.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

typedef struct Built {
    char *key; // the folder, which is the student's or the solution's, the file and the options
    cl_program program;
    struct Built *next;
} Built;

cl_program lab_build(const Device *device, const char *file, const char *options);

cl_program lab_build(const Device *device, const char *file, const char *options) {
    static Built *all;
    watch_pause();
    options = options ? options : "";
    char *key = format_text("%s\n%s\n%s", getcwd((char[PATH_MAX]){0}, PATH_MAX), file, options);
    Built *built = all;
    while (built && strcmp(built->key, key) != 0)
        built = built->next;
    if (built) {
        free(key);
    } else {
        built = allocate(1, sizeof *built);
        *built = (Built){key, source_build(device, file, true, options), all};
        all = built;
    }
    CHECK(clRetainProgram(built->program));
    return resume_object(built->program);
}
