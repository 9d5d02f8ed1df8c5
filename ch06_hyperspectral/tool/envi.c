// Reads an ENVI header: the word ENVI, then lines of `key = value`. A value in braces may run over
// many lines, and a line that starts with a semicolon is a comment.
#include "envi.h"

#include "paths.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct {
    const char *path;
    char *entries; // a key, its value, the next key and so on, each of which ends with a 0 byte
    size_t bytes;
} Header;

static bool is_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && !S_ISDIR(info.st_mode);
}

// The one file whose name is the first `stem` characters of `path` and one of the endings, or NULL.
static char *find_beside(const char *path, size_t stem, const char *const *endings) {
    char *found = NULL;
    for (; *endings; endings++) {
        char *name = format_text("%.*s%s", (int)stem, path, *endings);
        if (!is_file(name)) // then try the ending in capitals
            for (char *c = name + stem; *c; c++)
                *c = (char)toupper((unsigned char)*c);
        if (found && is_file(name))
            fail("%s: both %s and %s could be its data; name the data file instead", path, found,
                 name);
        if (is_file(name))
            found = name;
        else
            free(name);
    }
    return found;
}

// The header of x.img is x.img.hdr, or else x.hdr.
static char *find_header(const char *data_path, bool in_place_of_ending) {
    static const char *const endings[] = {".hdr", NULL};
    const char *dot = strrchr(data_path, '.');
    if (in_place_of_ending && (!dot || strchr(dot, '/')))
        return NULL;
    return find_beside(data_path,
                       in_place_of_ending ? (size_t)(dot - data_path) : strlen(data_path), endings);
}

static void find_files(Envi *envi, const char *path) {
    static const char *const data[] = {"", ".img", ".dat", ".raw", ".bil", ".bsq", ".bip", NULL};
    if (strcmp(path, "-") != 0)
        fclose(input_open(path));
    if (has_suffix(path, ".hdr")) {
        envi->header_path = format_text("%s", path);
        envi->data_path = find_beside(path, strlen(path) - 4, data);
        return;
    }
    envi->data_path = format_text("%s", path);
    if (!(envi->header_path = find_header(path, false)) &&
        !(envi->header_path = find_header(path, true)))
        fail("%s: has no .hdr file beside it; for a raw cube give --shape, --type and --interleave",
             path);
}

// Cuts the text at `end`, and drops the white space round it.
static char *trim(char *text, char *end) {
    while (end > text && isspace((unsigned char)end[-1]))
        end--;
    *end = 0;
    return text + strspn(text, " \t");
}

// GDAL takes "byte_order" for "byte order", so a header with such keys has a meaning.
static void join_words(char *key) {
    char *to = key;
    while (*key) {
        size_t gap = strspn(key, " \t_");
        *to++ = (char)(gap ? ' ' : *key);
        key += MAX(gap, 1);
    }
    *to = 0;
}

// NULL if the key is absent or empty. If it must be `unique`, it may not have two values.
static const char *look_up(const Header *header, const char *key, bool unique) {
    const char *found = NULL;
    for (const char *name = header->entries; name < header->entries + header->bytes;) {
        const char *value = name + strlen(name) + 1;
        if (strcasecmp(name, key) == 0 && value[strspn(value, "{} \t\r\n")]) {
            if (unique && found && strcasecmp(found, value) != 0)
                fail("%s: gives '%s' twice, with different values", header->path, key);
            found = value;
        }
        name = value + strlen(value) + 1;
    }
    return found;
}

static const char *value_of(const Header *header, const char *key) {
    return look_up(header, key, true);
}

// Turns comments into blanks, within braces too. So it does with 0 bytes, which would hide the
// rest.
static void blank_comments(char *text, size_t bytes) {
    bool line_starts = true, in_comment = false;
    for (char *c = text; c < text + bytes; c++) {
        bool line_ends = *c == '\r' || *c == '\n';
        in_comment = !line_ends && (in_comment || (line_starts && *c == ';'));
        if (in_comment || !*c)
            *c = ' ';
        line_starts = line_ends || (line_starts && isblank((unsigned char)*c));
    }
}

static void split(Header *header, char *text) {
    text += strncmp(text, "\xEF\xBB\xBF", 3) ? 0 : 3;
    text += strspn(text, " \t\r\n");
    if (strncasecmp(text, "ENVI", 4) != 0)
        fail("%s: is not an ENVI header, which starts with the word ENVI; convert the cube with "
             "'gdal_translate -of ENVI'",
             header->path);
    while (*(text += strspn(text, " \t\r\n"))) {
        char *end = text + strcspn(text, "\r\n"), *equals = memchr(text, '=', end - text);
        if (!equals) {
            text = end;
            continue;
        }
        char *value = equals + 1, *key = trim(text, equals),
             *first = value + strspn(value, " \t\r\n");
        if (*first == '{') { // which may stand on the next line
            if (!(end = strchr(value = first, '}')))
                fail("%s: the brace after '%.40s' is never closed", header->path, key);
            end += strcspn(end, "\r\n");
        }
        text = end + (*end != 0);
        join_words(key);
        header->bytes +=
            sprintf(header->entries + header->bytes, "%s%c%s", key, 0, trim(value, end)) + 1;
    }
}

// A negative fallback means that the key must be there.
static int64_t whole(const Header *header, const char *key, int64_t low, int64_t high,
                     int64_t fallback) {
    const char *value = value_of(header, key);
    if (!value && fallback < 0)
        fail("%s: has no line '%s = ...'", header->path, key);
    if (!value)
        return fallback;
    char *end;
    errno = 0;
    long long number = strtoll(value, &end, 10);
    if (*end || errno || number < low || number > high)
        fail("%s: '%s' must be a whole number from %lld to %lld, not '%.40s'", header->path, key,
             (long long)low, (long long)high, value);
    return number;
}

bool envi_band_list(const Envi *envi, const char *list, double *numbers) {
    uint32_t band = 0;
    for (char *end; *(list += strspn(list, "{}, \t\r\n")) && band < envi->bands; list = end) {
        numbers[band++] = strtod(list, &end);
        if (end == list)
            return false;
    }
    return !*list && band == envi->bands;
}

static void read_bad_bands(Envi *envi, const Header *header) {
    double *flags = allocate(envi->bands, sizeof *flags);
    bool right = envi_band_list(envi, value_of(header, "bbl"), flags);
    for (uint32_t b = 0; b < envi->bands && right; b++) {
        right = flags[b] == 0 || flags[b] == 1;
        envi->bad[b] = flags[b] == 0;
    }
    if (!right)
        fail("%s: 'bbl' must hold a 0 or a 1 for each of the %u bands", header->path, envi->bands);
    free(flags);
}

static double *read_scaling(const Envi *envi, const Header *header, const char *key,
                            double fallback) {
    double *numbers = allocate(envi->bands, sizeof *numbers);
    for (uint32_t b = 0; b < envi->bands; b++)
        numbers[b] = fallback;
    const char *list = value_of(header, key);
    bool right = !list || envi_band_list(envi, list, numbers);
    for (uint32_t b = 0; b < envi->bands; b++)
        right &= envi->bad[b] || isfinite(numbers[b]);
    if (!right)
        fail("%s: '%s' must hold a finite number for each of the %u bands", header->path, key,
             envi->bands);
    return numbers;
}

// Without the key, the data file's ending tells, as it does for GDAL.
static Interleave read_interleave(const Envi *envi, const Header *header) {
    static const char *const endings[] = {[BSQ] = ".bsq", [BIL] = ".bil", [BIP] = ".bip"};
    const char *given = value_of(header, "interleave");
    if (!given && envi->bands == 1)
        return BSQ;
    for (Interleave interleave = BSQ; interleave <= BIP; interleave++) {
        const char *name = endings[interleave] + 1;
        if (given && strcasecmp(given, name) == 0)
            return interleave;
        if (!given && envi->data_path && has_suffix(envi->data_path, endings[interleave])) {
            notice("%s: has no 'interleave'; taking %s, from the name %s", header->path, name,
                   envi->data_path);
            return interleave;
        }
    }
    fail("%s: 'interleave' must be bsq, bil or bip", header->path);
}

static void read_layout(Envi *envi, const Header *header) {
    const char *kind = value_of(header, "file type");
    if (kind && strcasestr(kind, "library"))
        fail("%s: is a spectral library, not an image", header->path);
    if (kind && strcasestr(kind, "meta"))
        fail(
            "%s: is a meta file, which only lists other files; in ENVI, save it as a standard file",
            header->path);
    static const char *const wrapped[] = {"TIFF", "JPEG", "PNG", "BMP", "HDF", "NITF"};
    for (size_t i = 0; i < COUNT(wrapped) && kind; i++)
        if (strcasestr(kind, wrapped[i]))
            fail("%s: its 'file type' is %.40s, not raw values; convert the cube with "
                 "'gdal_translate -of ENVI'",
                 header->path, kind);
    const char *unreadable[] = {"file compression", "major frame offsets", "minor frame offsets"};
    for (size_t i = 0; i < COUNT(unreadable); i++) {
        const char *value = value_of(header, unreadable[i]);
        if (value && strpbrk(value, "123456789"))
            fail("%s: has '%s', which cannot be read; %s", header->path, unreadable[i],
                 i < 2 ? "make a plain copy with 'gdal_translate -of ENVI'"
                       : "save a plain copy in ENVI, since GDAL misreads these");
    }
    envi->samples = whole(header, "samples", 1, INT32_MAX, -1);
    envi->lines = whole(header, "lines", 1, INT32_MAX, -1);
    envi->bands = whole(header, "bands", 1, MAX_BANDS, -1);
    envi->offset = whole(header, "header offset", 0, INT64_MAX / 2, 0);
    envi->big_endian = whole(header, "byte order", 0, 1, 0);
    envi->type = (int)whole(header, "data type", 0, 99, -1);
    if (!envi_type_size(envi->type))
        fail("%s: data type %d cannot be read, only 1 to 5 and 12 to 15", header->path, envi->type);
    envi->has_byte_order = value_of(header, "byte order");
    envi->interleave = read_interleave(envi, header);
}

// The lines that place the image on the Earth are handed to the output as they are.
static void read_map(Envi *envi, const Header *header) {
    const char *keys[] = {"map info",        "coordinate system string",
                          "projection info", "geo points",
                          "rpc info",        "pixel size",
                          "x start",         "y start"};
    for (size_t k = 0; k < COUNT(keys); k++) {
        const char *value = look_up(header, keys[k], false);
        if (!value)
            continue;
        char *before = envi->map;
        envi->map = format_text("%s%s = %s\n", before ? before : "", keys[k], value);
        free(before);
    }
}

void envi_open(Envi *envi, const char *path) {
    *envi = (Envi){0};
    find_files(envi, path);
    size_t bytes;
    char *text = read_all(envi->header_path, MAX_HEADER, &bytes);
    Header header = {envi->header_path, allocate(bytes + 1, 1)};
    blank_comments(text, bytes);
    split(&header, text);
    read_layout(envi, &header);
    read_map(envi, &header);
    if (value_of(&header, "bbl"))
        read_bad_bands(envi, &header);
    if (value_of(&header, "data gain values") || value_of(&header, "data offset values")) {
        envi->gains = read_scaling(envi, &header, "data gain values", 1);
        envi->offsets = read_scaling(envi, &header, "data offset values", 0);
    }
    const char *wavelengths = value_of(&header, "wavelength");
    envi->wavelengths = wavelengths ? format_text("%s", wavelengths) : NULL;
    const char *ignore = value_of(&header, "data ignore value");
    if (ignore) {
        char *end;
        envi->ignore = strtod(ignore, &end);
        envi->has_ignore = true;
        if (*end)
            fail("%s: 'data ignore value' must be a number", header.path);
    }
    free(header.entries);
    free(text);
}

static bool is_our_header(const char *path) {
    char start[MAX(sizeof PURITY_HEADER, sizeof ABUNDANCE_HEADER)] = "";
    FILE *file = input_open(path);
    bool whole_start = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return whole_start && (memcmp(start, PURITY_HEADER, strlen(PURITY_HEADER)) == 0 ||
                           memcmp(start, ABUNDANCE_HEADER, strlen(ABUNDANCE_HEADER)) == 0);
}

// The data may also have a header that this run did not read, as with --shape.
void envi_check_output(const char *path, const Envi *input) {
    output_check(path, input->header_path);
    output_check(path, input->data_path);
    for (int way = 0; way < 2 && input->data_path; way++) {
        char *header = find_header(input->data_path, way);
        if (header && !is_our_header(header))
            output_check(path, header);
        free(header);
    }
}

void envi_close(Envi *envi) {
    free(envi->header_path);
    free(envi->data_path);
    free(envi->wavelengths);
    free(envi->map);
    free(envi->gains);
    free(envi->offsets);
}
