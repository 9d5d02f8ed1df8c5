# Copies a page, and writes anew what stands between a marker and its end:
#
#   <!-- ladder gauss sobel : original vectors -->
#   <!-- end -->
#
# The marker's first word names a function of tables.awk, model.awk, sweeps.awk or peers.awk, which
# reads the other words as $3 and on. `folder` holds the chapter's CSVs, and `tools` is tests/tools.
/^<!-- end -->/ { inside = 0 }
!inside

/^<!-- [a-z-]+ / && $2 != "end" {
    inside = 1
    print ""
    if ($2 == "ladder") ladder_table()
    else if ($2 == "gain") gain_line($3, $4, $5, NF > 6 ? $6 : "")
    else if ($2 == "model") model_table()
    else if ($2 == "errors") error_table()
    else if ($2 == "sizes") size_table($3, $4, $5)
    else if ($2 == "inputs") input_table()
    else if ($2 == "slides") slide_table()
    else if ($2 == "scaling") scaling_table()
    else if ($2 == "peers" && NF == 4) peer_table($3)
    else if ($2 == "peers") peer_grid($3, $4)
    else if ($2 == "files") file_table()
    else if ($2 == "lab") lab_table()
    else if ($2 == "headlines") headline_table()
    else stop("there is no such marker")
    print ""
}

function stop(why) {
    print "figures: " FILENAME ": " $0 ": " why >"/dev/stderr"
    exit 1
}

# Reads a CSV into at[r, heading], and returns the number of its rows.
function load(file,    line, headings, count, i, values) {
    split("", at)
    if ((getline line <file) <= 0)
        stop("cannot read " file "; make record writes it")
    split_csv(line, headings)
    for (count = 0; (getline line <file) > 0;) {
        count++
        split_csv(line, values)
        for (i = 1; i in headings; i++)
            at[count, headings[i]] = values[i]
        if ((count, "checked") in at && at[count, "checked"] != "ok")
            stop("the result of row " count " of " file " was not right")
    }
    close(file)
    return count
}

# That of device d, as in load_part(1, "-sweep").
function load_part(d, part) {
    return load(folder "/" tolower(kinds[d]) part ".csv")
}

function add_row(row) {
    if (!(row in has_row))
        has_row[row_names[++row_total] = row]
}

# One cell of the next table. Rows and columns appear in the order of their first cells.
function put(row, column, text) {
    add_row(row)
    if (!(column in has_column))
        has_column[column_names[++column_total] = column]
    cells[row, column] = text
}

# A `corner` such as "Work | Library" heads rows whose names have as many parts.
function print_table(corner,    r, i, line, rule, parts, text) {
    if (!row_total)
        stop("the CSVs have no row for it")
    line = "| " corner " |"; rule = "|"
    for (i = split(corner, parts, "|"); i > 0; i--)
        rule = rule "---|"
    for (i = 1; i <= column_total; i++) {
        line = line " " column_names[i] " |"
        rule = rule "--:|"
    }
    print line "\n" rule
    for (r = 1; r <= row_total; r++) {
        line = "| " row_names[r] " |"
        for (i = 1; i <= column_total; i++) {
            text = cells[row_names[r], column_names[i]]
            line = line (text == "" ? "" : " " text) " |"
        }
        print line
    }
    row_total = column_total = 0
    split("", has_row); split("", has_column); split("", cells)
}

# A time, with a fourth decimal where three would leave fewer than three digits.
function time_text(x, is_bold) {
    x = x + 0 < 0.09995 ? sprintf("%.4f", x) : rounded(x + 0)
    return is_bold ? "**" x "**" : x
}

# Two digits, or all of a large number's.
function ratio_text(x) {
    return x < 0.995 ? sprintf("%.2f", x) : x < 9.95 ? sprintf("%.1f", x) : x < 99.5 ? sprintf("%.0f", x) : rounded(x)
}
