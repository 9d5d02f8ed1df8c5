# For pages.awk: the tables that come from `make peers`.

# Loads a device's comparisons, and leaves our time in each in ours[comparison]. Returns the number of rows.
function load_peers(file,    r, count) {
    count = load(file)
    split("", ours)
    for (r = 1; r <= count; r++) {
        gsub(/ x /, " × ", at[r, "work"])
        sub(/^mkl/, "MKL", at[r, "program"]) # the comparison has its package's name
        if (is_ours(r))
            ours[at[r, "comparison"]] = at[r, "ms"]
    }
    return count
}

function is_ours(r) {
    return at[r, "program"] ~ /^fast/
}

function over_ours(r) {
    return at[r, "ms"] / ours[at[r, "comparison"]]
}

function times_text(x) {
    return (x < 9.995 ? sprintf("%.2f", x) : rounded(x)) "×"
}

# A row for each library in each comparison. `kind` is cpu or gpu.
function peer_table(kind,    r, count, row) {
    count = load_peers(folder "/" kind "-peers.csv")
    for (r = 1; r <= count; r++) {
        if (is_ours(r))
            continue
        row = at[r, "work"] " | " at[r, "program"]
        put(row, "Its time", time_text(at[r, "ms"], over_ours(r) < 1))
        put(row, "`fast`", time_text(ours[at[r, "comparison"]], over_ours(r) >= 1))
        put(row, "Over ours", times_text(over_ours(r)))
    }
    print_table("Work | Program")
}

# A column for each program of the comparisons in which one matches `pattern`. A copy cannot win.
function peer_grid(kind, pattern,    r, count, comparison, wanted, least, name, logs, comparisons) {
    count = load_peers(folder "/" kind "-peers.csv")
    for (r = 1; r <= count; r++) {
        comparison = at[r, "comparison"]
        if (at[r, "program"] ~ pattern)
            wanted[comparison]
        if (at[r, "program"] !~ /^a copy/ && (!(comparison in least) || at[r, "ms"] + 0 < least[comparison]))
            least[comparison] = at[r, "ms"] + 0
    }
    for (r = 1; r <= count; r++) {
        if (!(at[r, "comparison"] in wanted))
            continue
        name = is_ours(r) ? "`fast`" : at[r, "program"]
        sub(/^[a-z]*, /, "", at[r, "work"])
        put(size_of(at[r, "work"]), name, time_text(at[r, "ms"], at[r, "ms"] + 0 == least[at[r, "comparison"]]))
        logs[name] += log(over_ours(r))
        comparisons[name]++
    }
    for (name in logs)
        put("over ours, as a geometric mean", name, times_text(exp(logs[name] / comparisons[name])))
    print_table("Size")
}

function file_table(    d, r, count, input, command, text) {
    for (d = 1; d <= 2; d++) {
        count = load_part(d, "-files")
        for (r = 1; r <= count; r++) {
            input = at[r, "input"]; command = at[r, "command"]
            sub(/^From file to file, /, "", input); sub(/^The/, "the", input); gsub(/ x /, " × ", input)
            gsub(/ (--time|in\.[a-z0-9]+|out\.pgm|-matrix=[^ ]+|-normalize)|^sh -c LC_ALL=C /, "", command)
            gsub(/\|/, "\\|", command)
            text = whole_text(at[r, "ms"]) (at[r, "after_setup_ms"] == "" ? "" : " (" whole_text(at[r, "after_setup_ms"]) ")")
            put(input " | `" command "`", kinds[d] ", ms", text)
            put(input " | `" command "`", kinds[d] ", MiB", whole_text(at[r, "peak_mib"]))
        }
    }
    print_table("Input | Command")
}

function whole_text(x) {
    return x + 0 < 100 ? x : rounded(x + 0)
}

# The row of the library that came closest in the comparisons that match `work`, or of a copy if there is none.
function closest(file, work,    r, count, best, score, least) {
    count = load_peers(file)
    for (r = 1; r <= count; r++) {
        score = over_ours(r) + (at[r, "program"] ~ /^a copy/ ? 1e9 : 0)
        if (at[r, "work"] ~ work && !is_ours(r) && (!best || score < least)) {
            best = r; least = score
        }
    }
    if (!best)
        stop(file " has no comparison for " work)
    return best
}

function peer_text(r,    name) {
    name = at[r, "program"]
    if (!sub(/^a copy.*/, "a copy", name))
        sub(/[ ,].*/, "", name)
    return name " " ratio_text(over_ours(r)) "×"
}

# A row for each of `folder`/headlines.csv. Its `intel` says that the CPU's times are those of intel-peers.csv.
function headline_table(    total, h, label, comparisons, work, intel, d, r) {
    total = load(folder "/headlines.csv")
    for (h = 1; h <= total; h++) {
        label[h] = at[h, "label"]; comparisons[h] = at[h, "chapter"] "/figures/"
        work[h] = at[h, "work"]; intel[h] = at[h, "intel"] == "yes"
    }
    for (h = 1; h <= total; h++) {
        for (d = 1; d <= 2; d++) {
            r = closest(comparisons[h] (d == 1 && intel[h] ? "intel" : tolower(kinds[d])) "-peers.csv", work[h])
            put(label[h], kinds[d] ", ms", time_text(ours[at[r, "comparison"]]))
            put(label[h], "Against, on the " kinds[d], peer_text(r) (d == 1 && intel[h] ? " †" : ""))
        }
    }
    print_table("Work")
}
