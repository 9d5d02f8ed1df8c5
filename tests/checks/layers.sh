#!/bin/sh
# Dependence runs one way, from a chapter's tool/ down to common, and no two files need each other.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"

# Prints each pair of files whose first lies below its second. host.c and reference.c have layer 1.
# shellcheck disable=SC2016 # for awk
upward='function layer(file) {
        return file ~ /^tool/ ? 5 : file ~ /^advanced/ ? 4 : file ~ /^ladder/ ? 3 : file ~ /^common.tool/ ? 2 : file !~ /^common/
    }
    layer($1) < layer($2)'

for chapter in "$TESTS"/../ch0*; do
    name=${chapter##*/}
    objects=$(cd "$chapter" && printf '%s\n' *.c ladder/*.c advanced/*.c tool/*.c ../common/*.c ../common/tool/*.c |
        sed '/^first\.c$/d; s|^\.\./||; s/\.c$/.o/')

    # "a.o b.o" for each file a that uses a function or a variable of file b.
    # shellcheck disable=SC2086 # one word a file
    (cd "$BUILD/$name" && nm -AgP $objects) | tr -d : | awk '
        $3 == "U" { used[$1 " " $2] }
        $3 ~ /^[TDBR]$/ { home[$2] = $1 }
        END { for (use in used) if (split(use, w, " ") && w[2] in home) print w[1], home[w[2]] }' |
        sort -u >needs
    check "$name: host.c calls the reference" grep -qx 'host.o reference.o' needs
    ends 0 '' tsort needs

    awk "$upward" needs >stderr
    check "$name: these files need one above them" test ! -s stderr
    # "a b" for each header b that the compiler read for file a.
    for object in $objects; do
        tr -s ' \\:' '\n' <"$BUILD/$name/${object%.o}.d" | sed -n "s|^\.\./||; s|/tool/\.\./|/|; /\.h\$/s|^|$object |p"
    done | awk "$upward" >stderr
    check "$name: these files include a header from above them" test ! -s stderr
    (cd "$chapter" && grep -rhoP '#include "\K[^"]*' kernels exercises | while read -r file; do
        [ -f "kernels/$file" ] || [ -f "kernels/include/$file" ] || echo "$file"
    done) >stderr
    check "$name: the main line's kernels include these files of advanced/" test ! -s stderr
    # shellcheck disable=SC2046
    (cd "$BUILD/$name" && nm -AP $(echo "$objects" | grep -E '^(tool/|reference)')) | grep ' cl[A-Z]' >stderr
    check "$name: the tool and the reference make no OpenCL call" test ! -s stderr
done
finish
