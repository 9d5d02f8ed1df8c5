# For pages.awk: the tables and lines that come from `make bench`, which ladders.awk has read.

# Leaves in picked[] the inputs of command c on device d for which "CPU INPUT" or "GPU INPUT" matches
# the pattern, and returns how many. The usual ones are the main input and those too large for
# `original`, and any other is taken only if none of those matches.
function pick_inputs(d, c, pattern,    n, input, count, other) {
    for (n = 1; n <= input_count[d, c]; n++) {
        input = inputs[d, c, n]
        if (kinds[d] " " input !~ pattern)
            continue
        if (input == main[d, c] || !((d, c, input, "original") in ms))
            picked[++count] = input
        else if (other == "")
            other = input
    }
    if (!count && other != "")
        picked[++count] = other
    return count
}

function fast_step(d, c, input,    v) {
    for (v = 1; v <= variant_count[c]; v++)
        if (is_fast[d, c, input, variants[c, v]])
            return variants[c, v]
}

function put_step(d, c, word, named,    part, n, count, input, key, heading, text, found) {
    split(word, part, "@")
    count = pick_inputs(d, c, part[2])
    for (n = 1; n <= count; n++) {
        input = picked[n]
        key = d SUBSEP c SUBSEP input SUBSEP (part[1] == "fast" ? fast_step(d, c, input) : part[1])
        if (!(key in ms))
            continue
        heading = (named ? "`" c "`, " : "") kinds[d] ", " size_of(input)
        if (input != main[d, c] && match(input, /(window|size) [0-9]+$/))
            heading = heading ", " substr(input, RSTART)
        text = rounded(ms[key])
        put("`" part[1] "`", heading, is_fast[key] ? "**" text "**" : text)
        found = 1
    }
    return found
}

# "ladder COMMAND... : STEP...". STEP@PATTERN shows a step only on the devices and inputs that match.
function ladder_table(    colon, word, w, d, found) {
    for (colon = 3; colon < NF && $colon != ":"; colon++)
        continue
    for (w = colon + 1; w < NF; w++)
        add_row("`" substr($w, 1, index($w "@", "@") - 1) "`")
    for (word = 3; word < colon; word++)
        for (d = 1; d <= 2; d++)
            for (w = colon + 1; w < NF; w++)
                found[w] += put_step(d, $word, $w, colon > 4)
    for (w = colon + 1; w < NF; w++)
        if (!found[w])
            stop("the CSVs lack " $w)
    print_table("Variant")
}

# A difference is level if it is within 5 percent, or within the spread of either step's own turns.
# A step that had a single turn on a CPU has no spread, and is taken to vary by a quarter.
function noise_of(d, key) {
    return spread[key] > 0.05 ? spread[key] : d == 1 && ms[key] > 2000 ? 0.25 : 0.05
}

# "gain COMMAND STEP BASE [PATTERN]": a step beside the one that it builds on.
function gain_line(c, step, base, pattern,    d, own, old, gain, ratio, words, line) {
    for (d = 1; d <= 2; d++) {
        if (!pick_inputs(d, c, pattern))
            continue
        own = d SUBSEP c SUBSEP picked[1] SUBSEP step
        old = d SUBSEP c SUBSEP picked[1] SUBSEP base
        if (!(own in ms && old in ms))
            stop("the " kinds[d] "'s CSV lacks one of these steps")
        gain = ms[old] / ms[own]
        ratio = gain > 1 ? gain : 1 / gain
        words = ratio - 1 <= noise_of(d, own) || ratio - 1 <= noise_of(d, old) ? "level" : \
                ratio_text(ratio) (gain > 1 ? "× faster" : "× slower")
        line = line (line ? ", and " : "") words " on the " kinds[d] (c == "forward" ? " at " size_of(picked[1]) : "")
    }
    if (!line)
        stop("the CSVs lack such an input")
    print "> Against `" base "`, it is " line "."
}
