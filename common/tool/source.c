#include "source.h"

#include "../raw.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SOURCE = 1 << 20 };

// A text that is being copied, and the one that includes it.
typedef struct Text {
    const char *name, *text;
    bool from_user;
    const struct Text *outer;
} Text;

static const char *embedded(const char *name) {
    for (const KernelFile *file = kernel_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return file->text;
    return NULL;
}

static void expand(FILE *source, const Text *file);

// A file that comes back to itself is taken once, as its include guard would have it.
static void expand_user_file(FILE *source, const char *path, const Text *outer) {
    for (const Text *open = outer; open; open = open->outer)
        if (strcmp(open->name, path) == 0)
            return;
    size_t length;
    char *text = read_all(path, MAX_SOURCE, &length);
    if (strlen(text) != length)
        fail("%s: error: it is not plain text; save it as UTF-8", path);
    size_t mark = strncmp(text, "\xEF\xBB\xBF", 3) ? 0 : 3; // a byte-order mark
    expand(source, &(Text){path, text + mark, true, outer});
    free(text);
}

// Returns false if the line includes nothing that is found here, which leaves it to the compiler.
static bool expand_include(FILE *source, const Text *file, const char *line, int length) {
    char start[128], name[64];
    snprintf(start, sizeof start, "%.*s", length, line);
    if (sscanf(start, " # include \"%63[^\"]", name) != 1)
        return false;
    const char *text = embedded(name);
    if (text) {
        expand(source, &(Text){name, text, false, file});
        return true;
    }
    const char *slash = strrchr(file->name, '/');
    char *path = format_text("%.*s%s", slash ? (int)(slash + 1 - file->name) : 0, file->name, name);
    bool is_beside = file->from_user && !strchr(name, '/') && access(path, R_OK) == 0;
    if (is_beside)
        expand_user_file(source, path, file);
    free(path);
    return is_beside;
}

// The #line marks keep the compiler's messages true. A line may end in LF, CRLF or CR.
static void expand(FILE *source, const Text *file) {
    const char *text = file->text;
    for (int line = 1, marked = 0; *text || line == 1; line++) {
        if (!marked++) {
            fprintf(source, "#line %d \"", line);
            for (const char *c = file->name; *c; c++)
                fputc(strchr("\"\\\r\n", *c) ? '_' : *c, source);
            fputs("\"\n", source);
        }
        int length = (int)strcspn(text, "\r\n");
        if (expand_include(source, file, text, length))
            marked = 0;
        else
            fprintf(source, "%.*s\n", length, text);
        text += length;
        text += *text == '\r';
        text += *text == '\n';
    }
}

// PoCL warns of every call that passes a vector wider than the CPU's, which does no harm here.
static const char no_abi_warnings[] = "#if __clang_major__ >= 11\n"
                                      "#pragma clang diagnostic ignored \"-Wpsabi\"\n"
                                      "#endif";

// Without `text`, the name is a user's file.
static char *load(const char *name, const char *text) {
    char *source = NULL;
    size_t length;
    FILE *stream = open_memstream(&source, &length);
    if (!stream)
        fail("out of memory");
    expand(stream, text ? &(Text){name, text} : &(Text){"", no_abi_warnings});
    if (!text)
        expand_user_file(stream, name, NULL);
    fclose(stream);
    return source;
}

char *embedded_source(const char *name) {
    const char *text = embedded(name);
    if (!text)
        fail("the ladder names kernels/%s, which was not in the build", name);
    return load(name, text);
}

char *user_source(const char *path) {
    return load(path, NULL);
}
