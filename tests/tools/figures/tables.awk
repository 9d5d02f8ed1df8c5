# After ladders.awk: copies a README, with a new table of milliseconds in each place like this:
#
#   <!-- ladder gauss sobel -->
#   <!-- end -->
#
# A command has a column for each device, and more for inputs that are too large for `original`.
function add_column(d, c, input, named) {
    columns[++column_count] = d SUBSEP c SUBSEP input
    heading = heading " " (named ? "`" c "`, " : "") kinds[d] ", " size_of(input)
    if (input != main[d, c] && match(input, /(window|size) [0-9]+$/))
        heading = heading ", " substr(input, RSTART)
    heading = heading " |"
    rule = rule "--:|"
}

function print_row(variant,    i, key, row) {
    row = "| `" variant "` |"
    for (i = 1; i <= column_count; i++) {
        key = columns[i] SUBSEP variant
        if (!(key in ms))
            row = row " |"
        else
            row = row (is_fast[key] ? " **" rounded(ms[key]) "** |" : " " rounded(ms[key]) " |")
    }
    print row
}

# The steps of several ladders, each after those that come before it in any of them.
function merge_variants(c,    v, at, i) {
    for (v = 1; v <= variant_count[c]; v++) {
        for (i = 1; i <= row_count && rows[i] != variants[c, v]; i++)
            continue
        if (i > row_count) {
            at = shared_later(c, v) ? at + 1 : row_count + 1
            for (i = ++row_count; i > at; i--)
                rows[i] = rows[i - 1]
            rows[i] = variants[c, v]
        }
        at = i
    }
}

function shared_later(c, v,    i) {
    while (++v <= variant_count[c])
        for (i = 1; i <= row_count; i++)
            if (rows[i] == variants[c, v])
                return 1
    return 0
}

/^<!-- end -->/ { inside = 0 }
!inside

/^<!-- ladder / {
    inside = 1
    column_count = row_count = 0
    heading = "| Variant |"; rule = "|---|"
    for (word = 3; word < NF; word++) {
        c = $word
        for (d = 1; d <= 2; d++) {
            if (!((d, c) in main)) {
                print "The " kinds[d] "'s CSV has no row for `original` of " c >"/dev/stderr"
                exit 1
            }
            add_column(d, c, main[d, c], NF > 4)
            for (n = 1; n <= input_count[d, c]; n++)
                if (!((d, c, inputs[d, c, n], "original") in ms))
                    add_column(d, c, inputs[d, c, n], NF > 4)
        }
        merge_variants(c)
    }
    print "\n" heading "\n" rule
    for (r = 1; r <= row_count; r++)
        print_row(rows[r])
    print ""
}
