# For pages.awk: the tables that come from `make sweep` and `make scaling`.

function command_of(r,    c) {
    c = at[r, "command"]
    sub(/.* /, "", c)
    return c
}

# Where each device starts to win. `part` is "sweep" or "bench", and `pattern` picks the inputs.
function size_table(part, c, pattern,    d, r, count, input, names, n, ways, time, least, i) {
    for (d = 1; d <= 2; d++) {
        count = load_part(d, part == "bench" ? "" : "-" part)
        for (r = 1; r <= count; r++) {
            input = at[r, "input"]
            if (command_of(r) != c || input !~ pattern)
                continue
            if (d == 1 && at[r, "variant"] == "reference")
                time[names[++n] = input, 1] = at[r, "compute_ms"] + 0
            if (at[r, "is_fast"] == "yes") {
                time[input, 1 + d] = at[r, "with_transfers_ms"] + 0
                time[input, 3 + d] = at[r, "compute_ms"] + 0
            }
        }
    }
    split("`reference`, one core|`fast`, CPU|`fast`, GPU with transfers", ways, "|")
    for (r = 1; r <= n; r++) {
        input = names[r]
        if (!((input, 2) in time && (input, 3) in time))
            stop("a device has no time for " input)
        least = 1
        for (i = 2; i <= 3; i++)
            least = time[input, i] < time[input, least] ? i : least
        for (i = 1; i <= 3; i++)
            put(size_of(input), ways[i], time_text(time[input, i], i == least))
        put(size_of(input), "GPU, compute alone", time_text(time[input, 5]))
    }
    print_table("Size")
}

function elements_of(input,    sides, i, count) {
    sub(/ .*/, "", input)
    count = 1
    for (i = split(input, sides, "x"); i > 0; i--)
        count *= sides[i]
    return count
}

# How an input differs from the `usual` one, or "" if it is only one of the other sizes.
function difference_of(input, usual,    share) {
    share = elements_of(input) / elements_of(usual)
    if (share > 0.09 && share < 0.11)
        return "a tenth of the size"
    if (share != 1)
        return share > 0.99 && share < 1.01 ? "one pixel narrower and one higher" : ""
    sub(/^[^ ]* /, "", input)
    sub(/ (window|iterations) .*| with K = [0-9][0-9]+$/, "", input)
    return input
}

# The time of `fast` on each kind of input, as a multiple of that on the ladder's input.
function input_table(    d, r, count, c, usual, row) {
    for (d = 1; d <= 2; d++) {
        count = load_part(d, "-sweep")
        for (r = 1; r <= count; r++)
            if (at[r, "is_fast"] == "yes" && at[r, "input"] == main[d, command_of(r)])
                usual[d, command_of(r)] = at[r, "compute_ms"]
        for (r = 1; r <= count; r++) {
            c = command_of(r)
            if (at[r, "is_fast"] != "yes" || !((d, c) in usual) || at[r, "input"] == main[d, c])
                continue
            if ((row = difference_of(at[r, "input"], main[d, c])) != "")
                put(row, "`" c "`, " kinds[d], sprintf("%.2f", at[r, "compute_ms"] / usual[d, c]))
        }
    }
    print_table("Input")
}

# The source document's own times, beside its kernel on the GPU.
function slide_table(    r, count) {
    count = load(folder "/slides.csv")
    for (r = 1; r <= count; r++) {
        put(size_of(at[r, "input"]), "The slides' CPU, s", at[r, "cpu_s"])
        put(size_of(at[r, "input"]), "The slides' GPU, s", at[r, "gpu_s"])
    }
    count = load_part(2, "-sweep")
    for (r = 1; r <= count; r++)
        if (at[r, "variant"] == "original" && size_of(at[r, "input"]) in has_row)
            put(size_of(at[r, "input"]), "`original` on our GPU, ms", time_text(at[r, "compute_ms"]))
    print_table("Size")
}

function scaling_table(    d, r, count, row) {
    for (d = 1; d <= 2; d++) {
        count = load_part(d, "-scaling")
        for (r = 1; r <= count; r++) {
            row = "`" at[r, "command"] "` | " kinds[d]
            put(row, "Grows", sprintf("%.1f×", at[r, "grows"]))
            put(row, "Peak MiB", at[r, "peak_mib"])
            put(row, "Over the data", sprintf("%.2f", at[r, "over_the_data"]))
        }
    }
    print_table("Command | Device")
}
