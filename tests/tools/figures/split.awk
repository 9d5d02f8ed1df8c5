# Draws the first round of `kth --trace` as SVG: the list in its chunks, and then its three parts.
function draw(sets, names, left, title,    set, count, x, first, i, j, n, values) {
    printf "<text x=\"%d\" y=\"20\" font-weight=\"bold\">%s</text>\n", left, title
    count = split(sets, set, "}") - 1
    x = left
    for (i = 1; i <= count; i++) {
        sub(/.*\{/, "", set[i])
        n = split(set[i], values, ", ")
        first = x
        for (j = 1; j <= n; j++) {
            height = 3 * values[j] + 1
            printf "<rect x=\"%d\" y=\"%d\" width=\"19\" height=\"%d\" fill=\"%s\"/>\n", x,
                170 - height, height, values[j] == pivot ? "#d9822b" : "#27578a"
            label(x + 10, 166 - height, values[j])
            x += 23
        }
        label((first + x) / 2 - 2, 188, names i)
        x += 16
    }
}

function label(x, y, words) {
    printf "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text>\n", x, y, words
}

$1 == "chunks" { chunks = $0 }
$1 == "pivot" { pivot = $NF }
$1 ~ /^s[123]$/ { parts = parts $0 }
$1 == "K" { exit }

END {
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"700\" height=\"200\" "
    print "font-family=\"sans-serif\" font-size=\"13\">"
    print "<rect width=\"700\" height=\"200\" fill=\"white\"/>"
    draw(chunks, "chunk ", 10, "Before")
    draw(parts, "s", 380, "After the split at " pivot)
    print "</svg>"
}
