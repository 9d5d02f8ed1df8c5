# Draws some strips of `filters --variant streamed --trace` as SVG: a lane a stage, a colour a strip.
BEGIN { FS = ","; split("read upload kernel download write", stages, " ") }
NR > 1 { stage[NR] = $2; start[NR] = $3; end[NR] = $4 }

END {
    strips = 6
    first = 2 + 5 * int((NR - 1) / 10) # the middle strip's first line
    last = first + 5 * strips - 1
    scale = 620 / (end[last] - start[first])
    split("#27578a #d9822b #3c8a5a", colours, " ")
    print "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"720\" height=\"190\" font-family=\"sans-serif\" font-size=\"13\">"
    print "<rect width=\"720\" height=\"190\" fill=\"white\"/>"
    for (i = 1; i <= 5; i++) {
        lane[stages[i]] = 28 * i - 18
        printf "<text x=\"72\" y=\"%d\" text-anchor=\"end\">%s</text>\n", 28 * i - 3, stages[i]
    }
    for (n = first; n <= last; n++) {
        width = (end[n] - start[n]) * scale
        printf "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"20\" fill=\"%s\"/>\n",
            80 + (start[n] - start[first]) * scale, lane[stage[n]], (width < 1 ? 1 : width),
            colours[1 + int((n - first) / 5) % 3]
    }
    print "<path d=\"M80 152H700\" stroke=\"black\"/>"
    for (ms = 0; ms * scale <= 620; ms++)
        printf "<path d=\"M%.1f 152v5\" stroke=\"black\"/><text x=\"%.1f\" y=\"172\" text-anchor=\"middle\">%d ms</text>\n",
            80 + ms * scale, 80 + ms * scale, ms
    print "</svg>"
}
