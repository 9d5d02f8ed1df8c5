# After ladders.awk: reads the output of `roof` and one device's benchmark. Prints each step's share
# of the roof, and draws a roofline for each command into the file `svg`.
FNR == 2 {
    split_csv($0, cell)
    bandwidth = cell[2] + 0; peak = cell[3] + 0
}

# The arithmetic intensity: the operations that the problem demands, for each byte that it must
# move. It is 0 for a command whose work depends on its data.
function intensity(c, input,    w, n, sides, points, i) {
    w = number_after("window", input); n = number_after("iterations", input)
    if (c == "gauss") return 8 / 2     # three for each direction, and two to round
    if (c == "sobel") return 13 / 2    # four for each gradient, and five for their length
    if (c == "bitplane") return 3 / 2  # shift, mask and scale
    if (c == "equalize") return 2 / 3  # count and look up; a pixel is read twice
    if (c == "count") return 1
    if (c ~ /^(box|mass-radius|cluster)$/) return 2 # compare and count
    if (c == "kth") return 2 / 4
    if (c == "ppi") return 2 * n / 4   # these three as in their benchmark, for each float
    if (c == "kppi") return 2 * n * w * w / 4
    if (c == "amee") return 6 * w * (w - 1) / 4
    if (c != "forward") return 0
    points = 1
    for (i = split(input, sides, "x"); i > 0; i--)
        points *= sides[i]
    return 5 * log(points) / log(2) / 16 # a complex float in, and one out
}

function number_after(word, input) {
    return match(input, word " [0-9]+") ? substr(input, RSTART + length(word) + 1) + 0 : 0
}

function roof_at(per_byte) {
    return per_byte * bandwidth < peak ? per_byte * bandwidth : peak
}

function power_text(decade,    raised) {
    split("¹ ² ³ ⁴ ⁵ ⁶ ⁷ ⁸ ⁹", raised, " ")
    return decade < 3 ? 10 ^ decade : "10" raised[decade]
}

function x_of(per_byte) {
    return left + 50 + (decades(per_byte) + 1) / 5 * 175
}

function y_of(rate) {
    return top + 30 + (high - decades(rate)) / (high - low) * 220
}

function label(x, y, more, words) {
    printf "<text x=\"%.1f\" y=\"%.1f\"%s>%s</text>\n", x, y, more, escaped(words) >svg
}

function line(x1, y1, x2, y2, colour, width) {
    printf "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\" stroke-width=\"%d\"/>\n", x1, y1, x2, y2,
        colour, width >svg
}

# Lists the steps of command c in names[] and rates[], quickest first, and returns how many.
function rank_steps(c, per_byte,    v, key, count, i, speed) {
    for (v = 1; v <= variant_count[c]; v++) {
        key = 1 SUBSEP c SUBSEP main[1, c] SUBSEP variants[c, v]
        if (variants[c, v] == "reference" || !(key in ms))
            continue
        speed = rate[key] * (unit[c] == "GB/s" ? per_byte : 1)
        speed = speed > 0 ? speed : 0.0005 # the CSV has three decimals
        for (i = ++count; i > 1 && rates[i - 1] < speed; i--) {
            names[i] = names[i - 1]; rates[i] = rates[i - 1]
        }
        names[i] = variants[c, v]; rates[i] = speed
    }
    return count
}

function draw_axes(    decade) {
    for (decade = low; decade <= high; decade++) {
        line(x_of(0.1), y_of(10 ^ decade), x_of(10000), y_of(10 ^ decade), "#ddd", 1)
        label(x_of(0.1) - 4, y_of(10 ^ decade) + 4, " text-anchor=\"end\"", power_text(decade))
    }
    for (decade = -1; decade <= 4; decade++) {
        line(x_of(10 ^ decade), top + 30, x_of(10 ^ decade), top + 250, "#ddd", 1)
        label(x_of(10 ^ decade), top + 264, " text-anchor=\"middle\"", power_text(decade))
    }
    line(x_of(0.1), y_of(roof_at(0.1)), x_of(peak / bandwidth), y_of(peak), "#27578a", 2)
    line(x_of(peak / bandwidth), y_of(peak), x_of(10000), y_of(peak), "#27578a", 2)
}

function draw_panel(c,    per_byte, count, i, share, y) {
    per_byte = intensity(c, main[1, c])
    count = rank_steps(c, per_byte)
    high = int(decades(rates[1] > peak ? rates[1] : peak) + 100) - 99
    low = int(decades(rates[count] < roof_at(0.1) ? rates[count] : roof_at(0.1)) + 100) - 100
    label(left + 10, top + 18, " font-size=\"13\" font-weight=\"bold\"", c ", " size_of(main[1, c]))
    draw_axes()
    printf "\n%s, %s: %.3g operations a byte, so its roof is the %s\n", c, size_of(main[1, c]),
        per_byte, per_byte * bandwidth < peak ? "bandwidth" : "arithmetic"
    for (i = 1; i <= count; i++) {
        share = 100 * rates[i] / roof_at(per_byte)
        share = sprintf(share < 0.1 ? "%.3f%%" : "%.1f%%", share)
        printf "  %-12s %10.3f Gop/s %7s of the roof\n", names[i], rates[i], share
        y = top + 30 + (i - 0.5) * 220 / count
        line(x_of(per_byte), y_of(rates[i]), left + 238, y, "#e8c49f", 1)
        printf "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"#d9822b\"/>\n", x_of(per_byte),
            y_of(rates[i]) >svg
        label(left + 241, y + 4, "", names[i] " " share)
    }
}

END {
    printf "\n%s: %s GB/s and %s GFLOP/s\n", devices[1], bandwidth, peak
    for (i = 1; i <= command_count; i++)
        if (intensity(commands[i], main[1, commands[i]]) > 0)
            drawn[panels++] = commands[i]
    height = 50 + 280 * int((panels + 1) / 2)
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"720\" height=\"%d\" ", height >svg
    print "font-family=\"sans-serif\" font-size=\"11\">" >svg
    printf "<rect width=\"720\" height=\"%d\" fill=\"white\"/>\n", height >svg
    label(10, 20, " font-size=\"13\" font-weight=\"bold\"",
          devices[1] ": " bandwidth " GB/s and " peak " GFLOP/s")
    label(10, 38, "", "Across: operations for each byte. Up: billions of operations a second. " \
          "Each step has its share of the roof.")
    for (panel = 0; panel < panels; panel++) {
        left = panel % 2 * 360; top = 50 + int(panel / 2) * 280
        draw_panel(drawn[panel])
    }
    print "</svg>" >svg
}
