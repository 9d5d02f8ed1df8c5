# shellcheck shell=sh
# Compares images whose pixels were rounded from floats. Two right methods may round a value next to
# a half in opposite directions.

# within_one_level A B: the files have the same length, and no byte differs by more than one.
within_one_level() {
    cmp -l "$1" "$2" 2>&1 | awk '
        function level(octal) { return int(octal / 100) * 64 + int(octal / 10) % 10 * 8 + octal % 10 }
        NF != 3 || (level($2) - level($3)) ^ 2 > 1 { exit 1 }'
}
