# For pages.awk: the GPU model's counters and estimates, beside the H100's measured times.

# Leaves in measured[] the time of each name of the chapter's model.csv, and then loads that file.
# A step's time is that on the first of its largest inputs, which is the one that the model takes.
function load_model(figures,    r, count, name, most) {
    split("", measured)
    count = load(figures "/gpu.csv")
    for (r = 1; r <= count; r++) {
        name = command_of(r) " " at[r, "variant"]
        sub(/^equalize/, "histogram", name); sub(/^forward/, "dft", name); sub(/-/, "_", name)
        if (elements_of(at[r, "input"]) > most[name]) {
            most[name] = elements_of(at[r, "input"])
            measured[name] = at[r, "compute_ms"] + 0
        }
    }
    count = load(figures "/gpu-lab.csv")
    for (r = 1; r <= count; r++)
        measured[at[r, "submission"]] = at[r, "ms"] + 0
    count = load(figures "/model.csv")
    for (r = 1; r <= count; r++)
        if (!(at[r, "name"] in measured))
            stop("the H100 has no time for " at[r, "name"])
    return count
}

# "model LADDER COLUMN,COLUMN STEP:KERNEL...": a row for each kernel, with the times of its whole step.
function model_table(    count, w, r, part, i, columns, row, heading, value) {
    count = load_model(folder)
    split($4, columns, ",")
    for (w = 5; w < NF; w++) {
        split($w, part, ":")
        for (r = 1; r <= count && (at[r, "name"] != $3 " " part[1] || at[r, "kernel"] != part[2]); r++)
            continue
        if (r > count)
            stop("model.csv lacks " $w)
        row = "`" part[1] "` | `" part[2] "`"
        for (i = 1; i in columns; i++) {
            heading = toupper(substr(columns[i], 1, 1)) substr(columns[i], 2)
            gsub(/_/, " ", heading)
            value = at[r, columns[i]]
            if (columns[i] !~ /^(bound|launches)$/)
                value = sprintf(columns[i] ~ /^(active_lanes|occupancy)$/ ? "%.2f" : "%.1f", value)
            put(row, heading, value)
        }
        put(row, "The step's estimate, ms", rounded(at[r, "model_ms"] + 0))
        put(row, "Measured on an H100, ms", rounded(measured[at[r, "name"]]))
    }
    print_table("Step | Kernel")
}

function points_for(ratio,    file, line, word, right, best) {
    file = tools "/checker/points.txt"
    while ((getline line <file) > 0) {
        split(line, word, " ")
        right = word[1] == "right" ? word[2] : right
        best = word[1] == "within" && ratio <= word[2] + 0 && word[3] + 0 > best ? word[3] + 0 : best
    }
    close(file)
    return right + best
}

function lab_table(    r, count, model_ms, name) {
    count = load_model(folder)
    for (r = 1; r <= count; r++)
        model_ms[at[r, "name"]] = at[r, "model_ms"] + 0
    count = load_part(1, "-lab")
    for (r = 1; r <= count; r++) {
        if ((name = at[r, "submission"]) !~ /^stage_/)
            continue
        put(substr(name, 7), "Points", points_for(model_ms[name] / model_ms["stage_3"]))
        put(substr(name, 7), "`model_ms`", rounded(model_ms[name]))
        put(substr(name, 7), "Measured on an H100, ms", rounded(measured[name]))
        put(substr(name, 7), "On two CPU cores, ms", rounded(at[r, "ms"] + 0))
    }
    put("the extra", "On two CPU cores, ms", rounded(at[count, "ms"] + 0))
    print_table("Stage")
}

# Estimate n is guess[n] for truth[n]. Two of one family[n] are a pair, which the model must order.
function add_estimate(name, kin, estimate, time) {
    estimate_names[++estimates] = name; family[estimates] = kin
    guess[estimates] = estimate + 0; truth[estimates] = time + 0
}

function apart(a, b) {
    return a > b ? a / b : b / a
}

function put_errors(row, first,    n, i, count, order, near, pairs, right, worst) {
    for (n = first; n <= estimates; n++) {
        error[n] = apart(guess[n], truth[n])
        for (i = ++count; i > 1 && error[order[i - 1]] > error[n]; i--)
            order[i] = order[i - 1]
        order[i] = n
        near += error[n] <= 2
        for (i = first; i < n; i++) {
            if (family[i] == family[n] && apart(truth[i], truth[n]) >= 1.3) {
                pairs++
                right += (guess[i] < guess[n]) == (truth[i] < truth[n])
            }
        }
    }
    for (i = count; i > count - 3; i--)
        worst = worst (worst ? "; " : "") estimate_names[order[i]] ", " \
            ratio_text(error[order[i]]) (guess[order[i]] > truth[order[i]] ? "× high" : "× low")
    put(row, "Median error", sprintf("%.2f×", (error[order[int((count + 1) / 2)]] + error[order[int(count / 2) + 1]]) / 2))
    put(row, "Within 2×", near " of " count)
    put(row, "Pairs in order", right " of " pairs)
    put(row, "The worst", worst)
}

function chart_x(time) {
    return 60 + 60 * (decades(time) + 1)
}

function draw_errors(file, first_new,    n, decade) {
    print "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"420\" height=\"430\" font-family=\"sans-serif\" font-size=\"12\">" >file
    print "<rect width=\"420\" height=\"430\" fill=\"white\"/>" >file
    print "<path d=\"M60 380L390 50\" stroke=\"#e8eef5\" stroke-width=\"25.5\"/><path d=\"M60 50V380H390M60 380L390 50\" fill=\"none\" stroke=\"#888\"/>" >file
    for (decade = -1; decade <= 4; decade++)
        printf "<text x=\"%d\" y=\"398\" text-anchor=\"middle\">%s</text><text x=\"54\" y=\"%d\" text-anchor=\"end\">%s</text>\n",
            120 + 60 * decade, 10 ^ decade, 324 - 60 * decade, 10 ^ decade >file
    for (n = 1; n <= estimates; n++)
        printf "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"%s\"/>\n", chart_x(truth[n]), 440 - chart_x(guess[n]),
            n < first_new ? "#27578a" : "#d9822b" >file
    print "<text x=\"10\" y=\"36\">The estimate, ms. The band is within 2×.</text>" >file
    print "<text x=\"225\" y=\"420\" text-anchor=\"middle\">Measured on an H100, ms</text>" >file
    print "<text x=\"250\" y=\"330\" fill=\"#27578a\">the course's kernels</text>" >file
    print "<text x=\"250\" y=\"348\" fill=\"#d9822b\">the held-out kernels</text>\n</svg>" >file
    close(file)
}

# "errors CHAPTER...": the model's errors over those chapters, and apart from them over the held-out
# kernels. It also draws `folder`/errors.svg.
function error_table(    w, r, count, name, seen, part, is_lab, first_new, times) {
    for (w = 3; w < NF; w++) {
        count = load_model(tools "/../../" $w "/figures")
        for (r = 1; r <= count; r++) {
            name = at[r, "name"]
            is_lab = split(name, part, " ") == 1
            if (!seen[$w, name]++)
                add_estimate(is_lab ? "lab " substr($w, 4, 1) ", `" name "`" : "`" name "`", is_lab ? $w : part[1],
                             at[r, "model_ms"], measured[name])
        }
    }
    put_errors("The main lines and the labs", 1)
    first_new = estimates + 1
    count = load(tools "/simulate/validate/holdout.csv")
    for (r = 1; r <= count; r++)
        times[at[r, "kernel"]] = at[r, "ms"]
    count = load(tools "/simulate/validate/holdout-model.csv")
    for (r = 1; r <= count; r++) {
        split(name = at[r, "kernel"], part, "_")
        add_estimate("`" name "`", part[1], at[r, "model_ms"], times[name])
    }
    put_errors("The held-out kernels", first_new)
    print_table("Kernels")
    draw_errors(folder "/errors.svg", first_new)
}
