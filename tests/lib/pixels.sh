# shellcheck shell=sh
# Compares images whose pixels were rounded from floats. Two right methods may round a value next to
# a half in opposite directions.

# within_one_level A B: the files have the same length, and no byte differs by more than one.
within_one_level() {
    cmp -l "$1" "$2" 2>&1 | awk '
        function level(octal) { return int(octal / 100) * 64 + int(octal / 10) % 10 * 8 + octal % 10 }
        NF != 3 || (level($2) - level($3)) ^ 2 > 1 { exit 1 }'
}

# rounded_alike A B: two 8-bit images have the same header, and differ in at most one pixel of a
# thousand, by one level.
rounded_alike() {
    [ "$(head -n 3 "$1")" = "$(head -n 3 "$2")" ] && within_one_level "$1" "$2" &&
        [ $(($(cmp -l "$1" "$2" | wc -l))) -le $(($(wc -c <"$1") / 1000)) ]
}
