#!/bin/sh
# Dependence runs one way, from a chapter's tool/ down to common, and no two files need each other.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"

for chapter in "$TESTS"/../ch0*; do
    name=${chapter##*/}
    objects=$(cd "$chapter" && printf '%s\n' *.c ladder/*.c tool/*.c ../common/*.c ../common/tool/*.c |
        sed '/^first\.c$/d; s|^\.\./||; s/\.c$/.o/')

    # "a.o b.o" for each file a that uses a function or a variable of file b.
    # shellcheck disable=SC2086 # one word a file
    (cd "$BUILD/$name" && nm -AgP $objects) | tr -d : | awk '
        $3 == "U" { used[$1 " " $2] }
        $3 ~ /^[TDBR]$/ { home[$2] = $1 }
        END { for (use in used) if (split(use, w, " ") && w[2] in home) print w[1], home[w[2]] }' |
        sort -u >needs
    check "$name: the ladder runs host.c" grep -q '^ladder/.* host\.o$' needs
    ends 0 '' tsort needs

    awk 'function layer(file) {
            return file ~ /^tool/ ? 4 : file ~ /^ladder/ ? 3 : file ~ /^common\/tool/ ? 1 : file ~ /^common/ ? 0 : 2
        }
        layer($1) < layer($2)' needs >stderr
    check "$name: these files need one above them" test ! -s stderr
    # shellcheck disable=SC2046
    (cd "$BUILD/$name" && nm -AP $(echo "$objects" | grep -E '^(tool/|reference)')) | grep ' cl[A-Z]' >stderr
    check "$name: the tool and the reference make no OpenCL call" test ! -s stderr
done
finish
