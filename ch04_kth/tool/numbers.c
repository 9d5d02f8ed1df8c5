// A whole list: from raw binary, or from text as one stream of numbers or one column.
#include "reader.h"

#include <math.h>
#include <stdlib.h>

static List sift_nans(const char *path, List list, bool skip_missing) {
    size_t nans = 0, size = type_size(list.type), kept = 0;
    for (size_t i = 0; list.type == F32 && i < list.count; i++)
        nans += isnan(((float *)list.values)[i]) != 0;
    for (size_t i = 0; list.type == F64 && i < list.count; i++)
        nans += isnan(((double *)list.values)[i]) != 0;
    if (nans)
        notice("%s: NaN values: %zu; %s", path, nans,
               skip_missing ? "they are left out"
                            : "they count as the largest, and --skip-missing leaves them out");
    for (size_t i = 0; nans && skip_missing && i < list.count; i++)
        if (key_at(&list, i) != last_key(list.type))
            memmove((char *)list.values + size * kept++, (char *)list.values + size * i, size);
    if ((list.count -= skip_missing ? nans : 0) == 0)
        fail("%s: holds no numbers", path);
    return list;
}

List read_raw(const char *path, Type type, bool skip_missing) {
    size_t bytes, size = type_size(type);
    void *values = read_all(path, MIN((uint64_t)INT32_MAX * size, PTRDIFF_MAX), &bytes);
    if (strncmp(values, "\x93NUMPY", 6) == 0)
        fail("%s: is a NumPy file, with a header; write the array with its tofile()", path);
    if (bytes % size)
        fail("%s: its %zu bytes are no whole number of %zu-byte values; check --raw", path, bytes,
             size);
    return sift_nans(path, (List){type, bytes / size, values}, skip_missing);
}

// Without --comma, a comma after a number is taken to separate. A bare word proves nothing about
// one in quotes.
static void note_comma(Reader *reader, const char *word, const char *comma, bool quoted) {
    if (quoted && is_ambiguous(word))
        ask_about_commas(reader);
    if (!quoted && !reader->commas.settled && !is(BLANK | LINE_END, comma[1]))
        note_word(&reader->commas, is_ambiguous(word), reader->text.line);
}

static void read_all_numbers(Reader *reader) {
    Text *text = &reader->text;
    Comma comma = reader->format.comma;
    size_t on_line = 0, lines_of_many = 0;
    bool quoted = false, word_starts = true;
    for (skip_titles(reader, BLANK, false); text_ahead(text, reader->list.count);) {
        bool comma_ends = comma == COMMA_SEPARATOR || (reader->commas.settled && !quoted);
        int ends = BLANK | SEMICOLON | LINE_END | (comma_ends ? COMMA : 0);
        const char *at = text->at, *end = take_short_integer(reader, at, ends);
        bool point_first = *at == ',' && comma == COMMA_DECIMAL && is(DIGIT, at[1]) &&
                           (quoted || !reader->quotes_cells); // ,5
        if (!end && (point_first || !is(PADDING | SEPARATOR | LINE_END, *at))) {
            end = take_number(reader, at, quoted);
            if (comma == COMMA_UNKNOWN && *end == ',' && word_starts)
                note_comma(reader, at, end, quoted);
        }
        if (end) {
            if (*end == ' ' && !reader->spaces.settled)
                note_space(reader, at, end);
            at = end;
            word_starts = false;
            lines_of_many += ++on_line == 2;
        }
        if (*at == ']' && !is(BRACKET | QUOTE | SEPARATOR | LINE_END, *skip(BLANK, at + 1)))
            text_fail(text, "has an index such as R's [1] before its numbers; remove it");
        if (breaks_line(at)) { // `at` is now between numbers
            text->line++;
            on_line = quoted = 0;
        }
        quoted ^= *at == '"';
        word_starts |= *at != ',';
        text->at = at + (*at != 0);
    }
    if (lines_of_many > 1 && !reader->commas.line)
        notice("%s: has several rows of several numbers, which are taken as one list; --column C "
               "takes one column",
               text->path);
}

// Whether the text has a cell like "1,5" beside a comma.
static bool quotes_cells(const char *text) {
    for (const char *open = strchr(text, '"'), *close; open && (close = strchr(open + 1, '"'));
         open = close)
        if (((open > text && open[-1] == ',') || close[1] == ',') && is_ambiguous(open + 1))
            return true;
    return false;
}

List read_text(const char *path, Format format) {
    Reader reader = {text_open(path), format, .list = {I64}};
    reader.quotes_cells = format.comma < COMMA_SEPARATOR && quotes_cells(reader.text.at);
    (format.column ? read_column : read_all_numbers)(&reader);
    free(reader.text.window);
    if (reader.text.utf16)
        iconv_close(reader.text.utf16);

    if (reader.commas.line)
        ask_about_commas(&reader);
    if (reader.list.count == 0 && format.column)
        fail("%s: holds no numbers in column %zu", path, format.column);
    if (reader.list.count == 0 && reader.title_line)
        fail("%s: holds no numbers; without --column, a line that starts with a word is a title",
             path);
    if (reader.list.type == F64 && reader.rounded_line)
        fail("%s: line %zu: an integer would be rounded, since fractions make this a list of "
             "doubles; write it with a point to allow that",
             path, reader.rounded_line);
    if (reader.points.line)
        notice("%s: line %zu: 1.234 and its like are taken as fractions; if their points mark "
               "thousands, give --comma decimal",
               path, reader.points.line);
    if (reader.spaces.line)
        notice("%s: line %zu: 1 234 and its like are taken as two numbers; if their spaces mark "
               "thousands, remove them",
               path, reader.spaces.line);
    if (reader.title_line)
        notice("%s: the text down to line %zu is taken as a title, and skipped", path,
               reader.title_line);
    if (reader.missing)
        notice("%s: %s are left out: %zu, the first in line %zu", path,
               format.skip_missing ? "missing values" : "empty cells", reader.missing,
               reader.missing_line);
    return sift_nans(path, reader.list, false);
}
