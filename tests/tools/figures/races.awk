# For pages.awk: the tables that come from `make peers` and from the labs' checker.

# Loads a device's races, and leaves our time in each in ours[race]. Returns the number of rows.
function load_races(file,    r, count) {
    count = load(file)
    split("", ours)
    for (r = 1; r <= count; r++) {
        gsub(/ x /, " × ", at[r, "work"])
        sub(/^mkl/, "MKL", at[r, "contestant"]) # the race has its package's name
        if (is_ours(r))
            ours[at[r, "race"]] = at[r, "ms"]
    }
    return count
}

function is_ours(r) {
    return at[r, "contestant"] ~ /^fast/
}

function over_ours(r) {
    return at[r, "ms"] / ours[at[r, "race"]]
}

function times_text(x) {
    return (x < 9.995 ? sprintf("%.2f", x) : rounded(x)) "×"
}

# A row for each library in each race. `kind` is cpu or gpu.
function race_table(kind,    r, count, row) {
    count = load_races(folder "/" kind "-peers.csv")
    for (r = 1; r <= count; r++) {
        if (is_ours(r))
            continue
        row = at[r, "work"] " | " at[r, "contestant"]
        put(row, "Its time", time_text(at[r, "ms"], over_ours(r) < 1))
        put(row, "`fast`", time_text(ours[at[r, "race"]], over_ours(r) >= 1))
        put(row, "Over ours", times_text(over_ours(r)))
    }
    print_table("Work | Contestant")
}

# Only the ratios of the races in `kind`-peers.csv, which are from a further machine.
function ratio_table(kind,    r, count) {
    count = load_races(folder "/" kind "-peers.csv")
    for (r = 1; r <= count; r++)
        if (!is_ours(r))
            put(at[r, "work"], at[r, "contestant"], times_text(over_ours(r)))
    print_table("Work")
}

# A column for each contestant of the races in which one matches `pattern`. A copy cannot win.
function race_grid(kind, pattern,    r, count, race, wanted, least, name, logs, races) {
    count = load_races(folder "/" kind "-peers.csv")
    for (r = 1; r <= count; r++) {
        race = at[r, "race"]
        if (at[r, "contestant"] ~ pattern)
            wanted[race]
        if (at[r, "contestant"] !~ /^a copy/ && (!(race in least) || at[r, "ms"] + 0 < least[race]))
            least[race] = at[r, "ms"] + 0
    }
    for (r = 1; r <= count; r++) {
        if (!(at[r, "race"] in wanted))
            continue
        name = is_ours(r) ? "`fast`" : at[r, "contestant"]
        sub(/^[a-z]*, /, "", at[r, "work"])
        put(size_of(at[r, "work"]), name, time_text(at[r, "ms"], at[r, "ms"] + 0 == least[at[r, "race"]]))
        logs[name] += log(over_ours(r))
        races[name]++
    }
    for (name in logs)
        put("over ours, as a geometric mean", name, times_text(exp(logs[name] / races[name])))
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

# The checker reads this table in a hand-out, so its numbers have no commas.
function lab_table(    d, row) {
    for (d = 1; d <= 2; d++) {
        load_part(d, "-lab")
        row = kinds[d] " | " at[1, "device"]
        put(row, "Reference", at[1, "reference_ms"])
        put(row, "Obvious", at[1, "obvious_ms"])
        put(row, "Solution", at[1, "solution_ms"])
        put(row, "Points for obvious", at[1, "points"])
    }
    print_table("Kind | Device")
}

# The row of the library that came closest in the races that match `work`, or of a copy if none raced.
function closest(file, work,    r, count, best, score, least) {
    count = load_races(file)
    for (r = 1; r <= count; r++) {
        score = over_ours(r) + (at[r, "contestant"] ~ /^a copy/ ? 1e9 : 0)
        if (at[r, "work"] ~ work && !is_ours(r) && (!best || score < least)) {
            best = r; least = score
        }
    }
    if (!best)
        stop(file " has no race for " work)
    return best
}

function rival_text(r,    name) {
    name = at[r, "contestant"]
    if (!sub(/^a copy.*/, "a copy", name))
        sub(/[ ,].*/, "", name)
    return name " " ratio_text(over_ours(r)) "×"
}

# A row for each of `folder`/headlines.csv. Its `intel` says that the CPU's rival is that of intel-peers.csv.
function headline_table(    total, h, label, races, work, intel, d, r) {
    total = load(folder "/headlines.csv")
    for (h = 1; h <= total; h++) {
        label[h] = at[h, "label"]; races[h] = at[h, "chapter"] "/figures/"
        work[h] = at[h, "work"]; intel[h] = at[h, "intel"] == "yes"
    }
    for (h = 1; h <= total; h++) {
        for (d = 1; d <= 2; d++) {
            r = closest(races[h] tolower(kinds[d]) "-peers.csv", work[h])
            put(label[h], kinds[d] ", ms", time_text(ours[at[r, "race"]]))
            if (d == 1 && intel[h])
                r = closest(races[h] "intel-peers.csv", work[h])
            put(label[h], "Against, on the " kinds[d], rival_text(r) (d == 1 && intel[h] ? " †" : ""))
        }
    }
    print_table("Work")
}
