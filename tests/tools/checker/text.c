// Reads a student's source files, and tells which of them are alike.
#include "checker.h"
#include "hash.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

char *read_source(const char *path, const char **fault) {
    struct stat info;
    *fault = NULL;
    if (stat(path, &info) || access(path, R_OK))
        *fault = strerror(errno);
    else if (!S_ISREG(info.st_mode))
        *fault = "it is not a plain file";
    else if (info.st_size > MAX_SOURCE)
        *fault = "it is larger than 1 MiB";
    if (*fault)
        return NULL;
    size_t length;
    char *text = read_all(path, MAX_SOURCE, &length);
    if (strlen(text) == length)
        return strncmp(text, "\xEF\xBB\xBF", 3) ? text : memmove(text, text + 3, length - 2);
    *fault = "it is not plain text; save it as UTF-8";
    free(text);
    return NULL;
}

// A backslash that splices two lines counts as white space.
size_t blank_length(const char *text) {
    if (strncmp(text, "//", 2) == 0)
        return strcspn(text, "\r\n");
    if (strncmp(text, "/*", 2) == 0) {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end + 2 - text) : strlen(text);
    }
    return isspace((unsigned char)text[0]) || (text[0] == '\\' && isspace((unsigned char)text[1]));
}

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c > 127;
}

static size_t token_length(const char *text) {
    size_t length = 1;
    if (*text == '"' || *text == '\'') {
        while (text[length] && text[length] != *text && !strchr("\r\n", text[length]))
            length += text[length] == '\\' && text[length + 1] ? 2 : 1;
        return length + (text[length] == *text);
    }
    while (is_in_word(*text) && is_in_word(text[length]))
        length++;
    return length;
}

// Every word but a number counts as the same one. So does every string, since those hold the names
// of kernels, files and macros.
uint64_t file_likeness(const char *path) {
    char *whole = read_source(path, &(const char *){0});
    uint64_t hash = HASH_START;
    for (const char *text = whole; text && *text;) {
        size_t blank = blank_length(text), length = blank ? blank : token_length(text);
        bool is_name = *text == '"' || (is_in_word(*text) && !isdigit((unsigned char)*text));
        if (!blank)
            hash = is_name ? hash_bytes(hash, "x", 1) : hash_bytes(hash, text, length);
        text += length;
    }
    free(whole);
    return hash == HASH_START ? 0 : hash;
}

// A sum does not depend on the order of the files.
uint64_t lab_likeness(const char *folder) {
    uint64_t sum = 0;
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char *path = format_text("%s/%s", folder, entry->d_name);
        sum += is_lab_file(entry->d_name) ? file_likeness(path) : 0;
        free(path);
    }
    if (listing)
        closedir(listing);
    return sum;
}
