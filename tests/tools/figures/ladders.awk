# Reads the CPU's benchmark and then the GPU's, for the programs that draw or list them. A benchmark
# is known by its headings. Device d is 1 or 2.
#
#   commands[1..command_count]            those with a ladder, as "gauss"
#   variants[c, 1..variant_count[c]]      of command c, in the ladder's order
#   inputs[d, c, 1..input_count[d, c]]    as the benchmark names them
#   main[d, c]                            the input on which `original` took longest
#   ms[d, c, input, variant], and likewise rate[], spread[] and is_fast[]; unit[c], devices[d]
BEGIN { kinds[1] = "CPU"; kinds[2] = "GPU" }

FNR == 1 { in_benchmark = /^command,input,variant,/ }

in_benchmark {
    if (FNR == 1) {
        device_count++
        next
    }
    d = device_count
    split_csv($0, cell)
    c = cell[1]; input = cell[2]; variant = cell[3]
    if (variant == "")
        next
    sub(/.* /, "", c)
    if (!(c in variant_count)) {
        commands[++command_count] = c
        variant_count[c] = 0
    }
    if (!seen_variant[c, variant]++)
        variants[c, ++variant_count[c]] = variant
    if (!seen_input[d, c, input]++)
        inputs[d, c, ++input_count[d, c]] = input
    ms[d, c, input, variant] = cell[6] + 0
    rate[d, c, input, variant] = cell[8] + 0
    spread[d, c, input, variant] = cell[12] + 0
    unit[c] = cell[9]
    is_fast[d, c, input, variant] = cell[4] == "yes"
    if (variant != "reference")
        devices[d] = cell[5]
    if (variant == "original" && cell[6] + 0 > longest[d, c]) {
        longest[d, c] = cell[6] + 0
        main[d, c] = input
    }
    next
}

# Like split(), but a value in quotes may hold commas and doubled quotes.
function split_csv(line, values,    count) {
    split("", values)
    for (line = line ","; match(line, /^("([^"]|"")*"|[^,"]*),/); line = substr(line, RLENGTH + 1)) {
        values[++count] = substr(line, 1, RLENGTH - 1)
        gsub(/^"|"$/, "", values[count])
        gsub(/""/, "\"", values[count])
    }
}

# Three digits, or all of a large number's with commas.
function rounded(x,    text, rest) {
    if (x < 99.95)
        return sprintf(x < 0.9995 ? "%.3f" : x < 9.995 ? "%.2f" : "%.1f", x)
    for (text = sprintf("%.0f", x); length(text) > 3; text = substr(text, 1, length(text) - 3))
        rest = "," substr(text, length(text) - 2) rest
    return text rest
}

# "512²" for "512x512 8-bit random".
function size_of(input,    sides, count) {
    sub(/ .*/, "", input)
    count = split(input, sides, "x")
    if (count == 1)
        return rounded(input + 0)
    if (sides[1] == sides[2] && sides[1] == sides[count])
        return sides[1] (count == 2 ? "²" : "³")
    gsub(/x/, " × ", input)
    return input
}

function decades(x) {
    return log(x) / log(10)
}

function escaped(words) {
    gsub(/&/, "\\&amp;", words)
    gsub(/</, "\\&lt;", words)
    return words
}
