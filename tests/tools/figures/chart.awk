# After ladders.awk: draws each step's speed as a multiple of `original`'s, on both devices, as SVG.
# The lesson is read last. The steps of its ladders are drawn, and any other only where it is `fast`.
/^<!-- ladder / {
    for (i = 3; $i != ":"; i++)
        for (j = i + 1; j < NF; j++)
            in_lesson[$i] = in_lesson[$i] " " $j " "
}

function gain(d, c, variant) {
    return ms[d, c, main[d, c], "original"] / ms[d, c, main[d, c], variant]
}

function is_drawn(d, c, variant) {
    return variant != "reference" && c in in_lesson && (d, c, main[d, c], variant) in ms &&
        (in_lesson[c] ~ " " variant "( |@[0-9]|@" kinds[d] ")" || is_fast[d, c, main[d, c], variant])
}

function has_bars(c, variant) {
    return is_drawn(1, c, variant) || is_drawn(2, c, variant)
}

function x_of(decade) {
    return LEFT + (decade - low) / (high - low) * (RIGHT - LEFT)
}

function text(x, y, more, words) {
    printf "<text x=\"%.1f\" y=\"%d\"%s>%s</text>\n", x, y, more, escaped(words)
}

function box(x, y, width, height, colour) {
    printf "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>\n", x, y, width,
        height, colour
}

# It starts at 1, so that of a step which loses points to the left.
function bar(d, c, variant, y,    g, from, to, fast) {
    g = gain(d, c, variant)
    from = x_of(g < 1 ? decades(g) : 0)
    to = x_of(g < 1 ? 0 : decades(g))
    fast = is_fast[d, c, main[d, c], variant]
    box(from, y, to - from + 1, 11, colours[d])
    text(to + 5, y + 10, " font-size=\"11\"" (fast ? BOLD : ""),
         (g < 0.1 ? rounded(g) : g < 9.95 ? sprintf("%.1f", g) : g < 100 ? sprintf("%.0f", g) : \
          rounded(g)) "×" (fast ? ", fast" : ""))
}

END {
    LEFT = 110; RIGHT = 605; TOP = 92; ROW = 30; BOLD = " font-weight=\"bold\""
    colours[1] = "#d9822b"; colours[2] = "#27578a"
    bottom = TOP
    for (i = 1; i <= command_count; i++) {
        c = commands[i]
        bottom += ROW * (c in in_lesson)
        for (v = 1; v <= variant_count[c]; v++) {
            bottom += ROW * has_bars(c, variants[c, v])
            for (d = 1; d <= 2; d++) {
                g = is_drawn(d, c, variants[c, v]) ? decades(gain(d, c, variants[c, v])) : 0
                low = g < low ? g : low
                high = g > high ? g : high
            }
        }
    }
    low -= 0.1; high += 0.1

    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"700\" height=\"%d\" ", bottom + 10
    print "font-family=\"sans-serif\" font-size=\"13\">"
    box(0, 0, 700, bottom + 10, "white")
    text(10, 20, BOLD, "The speed-up over original on the same device, on a logarithmic scale")
    for (d = 1; d <= 2; d++) {
        box(10, 13 + 18 * d, 11, 11, colours[d])
        text(27, 23 + 18 * d, "", kinds[d] ": " devices[d])
    }
    for (decade = int(low); decade <= high; decade++) {
        box(x_of(decade), TOP - 6, 1, bottom - TOP + 6, decade ? "#ddd" : "#888")
        text(x_of(decade), TOP - 10, " text-anchor=\"middle\" font-size=\"11\"",
             (decade < 3 ? 10 ^ decade : rounded(10 ^ decade)) "×")
    }
    y = TOP
    for (i = 1; i <= command_count; i++) {
        c = commands[i]
        if (!(c in in_lesson))
            continue
        box(0, y + 2, 700, 21, "#f0f0f0")
        text(10, y + 17, BOLD, c ": " size_of(main[1, c]) " on the CPU, " size_of(main[2, c]) \
             " on the GPU")
        for (v = 1; v <= variant_count[c]; v++) {
            if (!has_bars(c, variants[c, v]))
                continue
            y += ROW
            text(20, y + 16, "", variants[c, v])
            for (d = 1; d <= 2; d++)
                if (is_drawn(d, c, variants[c, v]))
                    bar(d, c, variants[c, v], y + 12 * (d - 1))
        }
        y += ROW
    }
    print "</svg>"
}
