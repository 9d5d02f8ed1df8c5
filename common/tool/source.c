#include "source.h"

#include "../raw.h"

#include <string.h>
#include <unistd.h>

// A file that is being copied, and the one that includes it.
typedef struct Nest {
    const char *name;
    const struct Nest *outer;
    bool from_user; // of the outermost
} Nest;

static const char *embedded(const char *name) {
    const KernelFile *file = kernel_files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    return file->text;
}

static void expand(FILE *source, const Nest *file, const char *text);

// Returns false if the line includes nothing that is found here, which leaves it to the compiler.
static bool expand_include(FILE *source, const Nest *file, const char *line, int length) {
    char start[128], name[64], path[4096];
    snprintf(start, sizeof start, "%.*s", length, line);
    if (sscanf(start, " # include \"%63[^\"]", name) != 1 || strchr(name, '/'))
        return false;
    const Nest *first = file;
    while (first->outer)
        first = first->outer;
    const char *slash = strrchr(first->name, '/');
    snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - first->name) : 0, first->name,
             name);
    bool is_own = first->from_user && access(path, R_OK) == 0;
    if (is_own || embedded(name))
        expand(source, &(Nest){is_own ? path : name, file}, is_own ? NULL : embedded(name));
    return is_own || embedded(name);
}

// Without `text`, it is a user's file. The #line marks keep the compiler's messages true.
static void expand(FILE *source, const Nest *file, const char *text) {
    for (const Nest *open = file->outer; open && !text; open = open->outer)
        if (strcmp(open->name, file->name) == 0)
            return; // as its include guard would have it
    size_t size = 0;
    char *own = text ? NULL : read_all(file->name, 1 << 20, &size);
    if (!text && strlen(own) != size)
        fail_with(CL_BUILD_PROGRAM_FAILURE, "%s: is not plain text; save it as UTF-8", file->name);
    if (!text)
        text = own + (strncmp(own, "\xEF\xBB\xBF", 3) ? 0 : 3); // a byte-order mark
    for (int line = 1, marked = 0; *text || line == 1; line++) {
        if (!marked) {
            fprintf(source, "#line %d \"", line);
            for (const char *c = file->name; *c; c++)
                fputc(strchr("\"\\\r\n", *c) ? '_' : *c, source);
            fputs("\"\n", source);
        }
        int length = (int)strcspn(text, "\r\n"); // a line may end in LF, CRLF or CR
        if ((marked = !expand_include(source, file, text, length)))
            fprintf(source, "%.*s\n", length, text);
        text += length + (text[length] == '\r');
        text += *text == '\n';
    }
    free(own);
}

// Prints the file and line that line `number` of the expanded source came from.
static void print_place(const char *source, long number) {
    const char *mark = source;
    long line = 0;
    for (const char *at = source; --number > 0 && (at = strchr(at, '\n')); line++)
        if (strncmp(++at, "#line ", 6) == 0)
            mark = at, line = -1;
    char *name;
    line += strtol(mark + 6, &name, 10) - 1;
    fprintf(stderr, "%.*s:%ld", (int)strcspn(name + 2, "\"\n"), name + 2, line);
}

// PoCL warns of every call that passes a vector wider than the CPU's, which does no harm here.
static const char no_abi_warnings[] =
    "#if __clang_major__ >= 11\n#pragma clang diagnostic ignored \"-Wpsabi\"\n#endif";

cl_program source_build(const Device *device, const char *file, bool from_user,
                        const char *macros) {
    static char log[1 << 20];
    char *source, *options = format_text("%s-cl-std=CL1.2 %s", from_user ? "" : "-w ", macros);
    FILE *stream = open_memstream(&source, &(size_t){0});
    if (!stream)
        fail("out of memory");
    if (from_user)
        expand(stream, &(Nest){""}, no_abi_warnings);
    expand(stream, &(Nest){file, NULL, from_user}, from_user ? NULL : embedded(file));
    fclose(stream);
    cl_int status;
    cl_program program =
        clCreateProgramWithSource(device->context, 1, (const char **)&source, NULL, &status);
    CHECK_STATUS(clCreateProgramWithSource, status);
    status = clBuildProgram(program, 1, &device->id, options, NULL, NULL);
    *log = 0;
    if (from_user || status)
        clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    // NVIDIA's compiler ignores #line and calls all the text "<kernel>". It also warns of every
    // kernel that it is "overriding noinline", which tells the author nothing.
    for (char *line = log, *end; *line; line = end + (*end != 0)) {
        end = line + strcspn(line, "\n");
        if (strncmp(line, "<kernel>:", 9) == 0)
            print_place(source, strtol(line + 9, &line, 10));
        if (end > line && !memmem(line, end - line, "overriding noinline", 19))
            fprintf(stderr, "%.*s\n", (int)(end - line), line);
    }
    check_build(device, file, status, log);
    free(source);
    free(options);
    return program;
}
