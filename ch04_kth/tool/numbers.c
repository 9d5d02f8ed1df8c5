// The comma is the hard part of text, since 1,234 may be one number or two. Unless --comma says, a
// word like that is refused, except where another, such as 1,2,3, shows that the commas separate.
#include "numbers.h"

#include "raw.h"
#include "reader.h"

#include <stdlib.h>
#include <string.h>

List read_raw(const char *path, Type type) {
    size_t bytes, size = type_size(type);
    void *values = read_all(path, INT32_MAX * size, &bytes);
    if (bytes == 0)
        fail("%s: holds no numbers", path);
    if (strncmp(values, "\x93NUMPY", 6) == 0)
        fail("%s: is a NumPy file, with a header; write the array with its tofile()", path);
    if (bytes % size)
        fail("%s: its %zu bytes are no whole number of %zu-byte values; check --raw", path, bytes,
             size);
    return (List){type, bytes / size, values};
}

// Without --comma, a comma after a number is taken to separate, and this weighs the doubt. A bare
// word proves nothing about one in quotes.
static void weigh_comma(Reader *reader, const char *word, const char *comma, bool quoted) {
    if (!quoted && reader->commas_separate)
        return;
    if (!is_doubtful(word))
        reader->commas_separate |= !quoted && !is(BLANK | LINE_END, comma[1]);
    else if (quoted)
        ask_about_commas(reader->text, reader->text.line);
    else if (!reader->doubtful_line)
        reader->doubtful_line = reader->text.line;
}

static void read_all_numbers(Reader *reader) {
    Text *text = &reader->text;
    size_t on_line = 0, lines_of_many = 0;
    bool quoted = false, word_starts = true;
    while (text_ahead(text)) {
        bool comma_ends = reader->comma == COMMA_SEPARATOR || (reader->commas_separate && !quoted);
        int ends = BLANK | SEMICOLON | LINE_END | (comma_ends ? COMMA : 0);
        const char *at = text->at, *end = take_short_integer(reader, at, ends);
        bool point_first = *at == ',' && reader->comma == COMMA_DECIMAL && is(DIGIT, at[1]) &&
                           (quoted || !reader->quotes_cells); // ,5
        if (!end && (point_first || !is(PADDING | SEPARATOR | LINE_END, *at))) {
            end = take_number(reader, at, quoted);
            if (reader->comma == COMMA_UNKNOWN && *end == ',' && word_starts)
                weigh_comma(reader, at, end, quoted);
        }
        if (end) {
            at = end;
            word_starts = false;
            lines_of_many += ++on_line == 2;
        }
        if (breaks_line(at)) { // `at` is now between numbers
            text->line++;
            on_line = quoted = 0;
        }
        quoted ^= *at == '"';
        word_starts |= *at != ',';
        text->at = at + (*at != 0);
    }
    if (lines_of_many > 1 && (!reader->doubtful_line || reader->commas_separate))
        notice("%s: has several rows of several numbers, which are taken as one list; --column C "
               "takes one column",
               text->path);
}

// Whether the text has a cell like "1,5" beside a comma.
static bool quotes_cells(const char *text) {
    for (const char *open = strchr(text, '"'), *close; open && (close = strchr(open + 1, '"'));
         open = close)
        if (((open > text && open[-1] == ',') || close[1] == ',') && is_doubtful(open + 1))
            return true;
    return false;
}

List read_text(const char *path, Comma comma, size_t column) {
    Reader reader = {text_open(path), comma, .list = {I64}};
    reader.quotes_cells = comma < COMMA_SEPARATOR && quotes_cells(reader.text.at);
    if (column) {
        read_column(&reader, column);
    } else {
        skip_titles(&reader);
        read_all_numbers(&reader);
    }
    free(reader.text.window);

    if (reader.doubtful_line && !reader.commas_separate)
        ask_about_commas(reader.text, reader.doubtful_line);
    if (reader.list.count == 0 && column)
        fail("%s: holds no numbers in column %zu", path, column);
    if (reader.list.count == 0)
        fail("%s: holds no numbers%s", path,
             reader.title_line ? "; without --column, a line that starts with a word is a title"
                               : "");
    if (reader.list.type == F64 && reader.rounded_line) {
        reader.text.line = reader.rounded_line;
        text_fail(&reader.text, "an integer would be rounded, since fractions make this a list of "
                                "doubles; write it with a point to allow that");
    }
    if (reader.grouped_line && !reader.points_are_decimal)
        notice("%s: line %zu: 1.234 and its like are taken as fractions; if their points mark "
               "thousands, give --comma decimal",
               path, reader.grouped_line);
    if (reader.title_line)
        notice("%s: the text down to line %zu is taken as a title, and skipped", path,
               reader.title_line);
    return reader.list;
}
