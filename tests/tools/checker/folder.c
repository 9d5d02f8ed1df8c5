// Finds a lab's files in what a student has handed in.
#include "process.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool is_lab_file(const char *name) {
    return *name != '.' && strcmp(name, "lab.h") != 0 && strcmp(name, "reference.c") != 0 &&
           (has_suffix(name, ".c") || has_suffix(name, ".h") || has_suffix(name, ".cl"));
}

static bool has_host(const char *folder) {
    char *path = format_text("%s/host.c", folder);
    bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

// The one folder in `folder`, as an archive leaves it, or the one zip. NULL if there is not just
// one.
static char *only_entry(const char *folder, bool is_zip) {
    char *found = NULL;
    int count = 0;
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char *path = format_text("%s/%s", folder, entry->d_name);
        struct stat info;
        bool counts =
            *entry->d_name != '.' && strcmp(entry->d_name, "__MACOSX") != 0 &&
            lstat(path, &info) == 0 &&
            (is_zip ? S_ISREG(info.st_mode) && has_suffix(path, ".zip") : S_ISDIR(info.st_mode));
        if (counts && ++count == 1)
            found = path;
        else
            free(path);
    }
    if (listing)
        closedir(listing);
    if (count == 1)
        return found;
    free(found);
    return NULL;
}

// A student may hand in the whole hand-out or chapter, whose own host.c is not the lab's.
static char *lab_folder(const char *chapter, const char *folder) {
    char *places[] = {format_text("%s/%s/lab", folder, file_name(chapter)),
                      format_text("%s/lab", folder), format_text("%s", folder)};
    char *reference = format_text("%s/kernels", folder), *found = NULL;
    bool is_plain = has_host(folder) && access(reference, F_OK) != 0;
    for (size_t i = 0; i < COUNT(places); i++) {
        if (!found && (!is_plain || i == 2) && has_host(places[i]))
            found = places[i];
        else
            free(places[i]);
    }
    char *inner = found ? NULL : only_entry(folder, false);
    if (inner)
        found = lab_folder(chapter, inner);
    free(inner);
    free(reference);
    return found;
}

char *lab_solution(const char *chapter) {
    char *folder = format_text("%s/../tests/solutions/%s", chapter, file_name(chapter));
    if (has_host(folder))
        return folder;
    free(folder);
    return NULL;
}

// Unpacks the sources of the archive into a new `root`. An archive may be made to fill a disk, so
// there may be only 2,000 files, of 1 MiB each.
static void unpack(const Options *options, char *archive, char root[PATH_MAX], Finding *finding) {
    static char script[] = "command -v unzip >/dev/null || { echo 'this machine has no unzip' >&2; "
                           "exit 1; }; ulimit -f 2048;"
                           "[ $(unzip -Z1 \"$0\" | wc -l) -le 2000 ] || { echo 'the zip has over "
                           "2,000 files' >&2; exit 1; };"
                           "unzip -qq -o -P '' \"$0\" -d \"$1\" '*.[ch]' '*.cl' 2>&1 | grep -v "
                           "'not matched' >&2; chmod -R u+rwX,a+rX \"$1\"/*";
    new_folder(options, "unpacked", root);
    FILE *messages = new_file(0);
    run_command(options, (char *[]){"sh", "-c", script, archive, root, NULL},
                (const char *[]){archive, NULL}, root, messages);
    gather(messages, is_fault, finding->detail, sizeof finding->detail);
    fclose(messages);
}

char *find_lab(const Options *options, const char *path, char root[PATH_MAX], Finding *finding) {
    snprintf(root, PATH_MAX, "%s", path);
    char *folder = lab_folder(options->chapters[0], path);
    char *archive = folder ? NULL : only_entry(path, true);
    if (archive) {
        unpack(options, archive, root, finding);
        folder = lab_folder(options->chapters[0], root);
    }
    free(archive);
    if (folder) {
        *finding->detail = 0;
        return folder;
    }
    finding->verdict = NO_HOST;
    APPEND(finding->detail, "a submission is a folder with a host.c and its .cl files, or with one "
                            "zip of those; lab/ has starters\n");
    return NULL;
}
