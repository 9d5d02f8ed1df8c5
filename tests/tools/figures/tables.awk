# For pages.awk: the tables and lines that come from `make bench`, which ladders.awk has read.
function add_column(d, c, input, named,    heading) {
    heading = (named ? "`" c "`, " : "") kinds[d] ", " size_of(input)
    if (input != main[d, c] && match(input, /(window|size) [0-9]+$/))
        heading = heading ", " substr(input, RSTART)
    columns[++column_count] = d SUBSEP c SUBSEP input
    column_headings[column_count] = heading
}

function put_row(variant,    i, key, text) {
    for (i = 1; i <= column_count; i++) {
        key = columns[i] SUBSEP variant
        text = key in ms ? rounded(ms[key]) : ""
        put("`" variant "`", column_headings[i], is_fast[key] ? "**" text "**" : text)
    }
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

# A command has a column for each device, and more for inputs that are too large for `original`.
# A marker that ends in "through STEP" leaves out the rows after that step's.
function ladder_table(    word, c, d, n, r, last) {
    if ($(NF - 2) == "through") {
        last = $(NF - 1)
        sub(/ through .*/, " -->")
    }
    column_count = row_count = 0
    for (word = 3; word < NF; word++) {
        c = $word
        for (d = 1; d <= 2; d++) {
            if (!((d, c) in main))
                stop("the " kinds[d] "'s CSV has no row for `original` of " c)
            add_column(d, c, main[d, c], NF > 4)
            for (n = 1; n <= input_count[d, c]; n++)
                if (!((d, c, inputs[d, c, n], "original") in ms))
                    add_column(d, c, inputs[d, c, n], NF > 4)
        }
        merge_variants(c)
    }
    for (r = 1; r <= row_count && (r == 1 || rows[r - 1] != last); r++)
        put_row(rows[r])
    print_table("Variant")
}

# A step beside the one that it builds on: on the main input, or on the first that matches `pattern`.
function gain_line(c, step, base, pattern,    d, n, input, gain, words) {
    for (d = 1; d <= 2; d++) {
        input = pattern == "" ? main[d, c] : ""
        for (n = 1; n <= input_count[d, c] && input == ""; n++)
            if (inputs[d, c, n] ~ pattern)
                input = inputs[d, c, n]
        if (!((d, c, input, step) in ms && (d, c, input, base) in ms))
            stop("the " kinds[d] "'s CSV lacks one of these steps")
        gain = ms[d, c, input, base] / ms[d, c, input, step]
        words[d] = gain >= 1.05 ? ratio_text(gain) " times as fast" : \
                   gain <= 1 / 1.05 ? ratio_text(1 / gain) " times as slow" : "level"
        words[d] = words[d] " on the " kinds[d] (c == "forward" ? " at " size_of(input) : "")
    }
    print "> Against `" base "`, it is " words[1] ", and " words[2] "."
}

# How many times as fast as the reference `original` and `fast` are, on the inputs that it ran on.
function speed_up_table(    d, word, n, v, key, variant) {
    for (d = 1; d <= 2; d++)
        for (word = 3; word < NF; word++)
            for (n = 1; n <= input_count[d, $word]; n++)
                for (v = 1; v <= variant_count[$word]; v++) {
                    key = d SUBSEP $word SUBSEP inputs[d, $word, n]
                    variant = variants[$word, v]
                    if ((key, "reference") in ms && (variant == "original" || is_fast[key, variant]))
                        put(kinds[d] " | " size_of(inputs[d, $word, n]) " | `" (variant == "original" ? variant : "fast") "`",
                            "`" $word "`", ratio_text(ms[key, "reference"] / ms[key, variant]))
                }
    print_table("Device | Input | Variant")
}

function text_table(    d, r, count) {
    for (d = 1; d <= 2; d++) {
        count = load_part(d, "")
        for (r = 1; r <= count; r++)
            if (at[r, "command"] == "text")
                put(d == 1 ? "CPU" : "the GPU's host", at[r, "input"], rounded(1000 * at[r, "rate"]))
    }
    print_table("Text")
}
