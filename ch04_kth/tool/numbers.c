// A list from text, as one stream of numbers or one column.
#include "reader.h"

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
    size_t on_line = 0, lines = 0, lines_of_many = 0;
    bool quoted = false, word_starts = true, is_table = skip_titles(reader), has_triple = false;
    while (text_ahead(text, reader->list.count)) {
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
            has_triple |= on_line == 0 && *end == ' ' && skip(DIGIT, end + 1) == end + 4; // 1 200
            at = end;
            word_starts = false;
            lines += ++on_line == 1;
            lines_of_many += on_line == 2;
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
    is_table |= lines_of_many > 1 || (has_triple && lines > 1);
    if (is_table && !reader->format.is_one_list && !reader->commas.line)
        fail("%s: is a table, or has spaces within its numbers. Give --column a number or a "
             "heading's text, or --column all for one list",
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
    if (reader.list.count == 0 && reader.title_line)
        fail("%s: holds no numbers in its column; a line that starts with a word is a title", path);
    if (reader.list.type == F64 && reader.rounded_line)
        fail("%s: line %zu: an integer would be rounded, since fractions make this a list of "
             "doubles; write it with a point to allow that",
             path, reader.rounded_line);
    // A program that writes 1.200 for a fraction does not write 950 without a point.
    if (reader.points.line && (reader.has_decimal_commas ||
                               (reader.has_trailing_zero && reader.fractions < reader.list.count)))
        fail("%s: line %zu: a point may mark thousands here; give --comma decimal if it does, and "
             "--comma separator if it marks a fraction",
             path, reader.points.line);
    if (reader.title_line)
        notice("%s: the text down to line %zu is taken as a title, and skipped", path,
               reader.title_line);
    if (reader.missing)
        notice("%s: %s are left out: %zu, the first in line %zu", path,
               format.skip_missing ? "missing values" : "empty cells", reader.missing,
               reader.missing_line);
    return reader.list;
}
