#!/bin/sh
# The pages can be trusted: the lessons' commands run, their code is the chapter's, and links lead
# somewhere. The commands are those fenced as sh, and run on the files of `make demo`.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"
top=$(cd "$TESTS/.." && pwd)
chapters=$(cd "$top" && echo ch0*)

# fenced LANGUAGE PAGE: the lines of those blocks.
fenced() {
    awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence; next } inside' "$2"
}

mkdir build
for name in filters histogram fractal kth dft hyperspectral $chapters; do
    ln -s "$BUILD/$name" build/
done
# shellcheck disable=SC2086 # one word a chapter
ends 0 '' sh "$TESTS/tools/demo/demo.sh" build $chapters
check "the demo's page has each command's times" \
    test "$(grep -c '; the reference takes' build/demo/index.html)" = "$(grep -c '; the reference takes' stdout)"
sed -n 's/.*<img src="\([^"]*\)".*/\1/p' build/demo/index.html | sort -u >pictures
check "the demo's page has pictures" test -s pictures
while read -r picture; do
    check "the demo's $picture is there" test -s "build/demo/$picture"
done <pictures

for maxval in 1 255 65535; do
    pgmnoise -maxval $maxval -randomseed 1 37 11 >in.pgm
    ends 0 '' "$BUILD/${chapters%% *}/bmp" in.pgm out.bmp
    bmptopnm -quiet out.bmp | ppmtopgm >found.pgm
    pamdepth -quiet 255 in.pgm >expected.pgm
    check "Netpbm reads the BMP of maxval $maxval as the image" cmp -s expected.pgm found.pgm
done

for chapter in $chapters; do
    lesson=lesson.md
    cat "$top/$chapter/README.md" "$top/$chapter/advanced/README.md" "$top/$chapter/tool/README.md" >$lesson
    fenced sh "$lesson" >commands
    check "$chapter has commands" test -s commands
    ends 0 '' bash -e -o pipefail -c 'cd build/demo; . ../../commands'

    find "$top/$chapter" \( -name '*.[ch]' -o -name '*.cl' \) ! -path '*/exercises/*' -exec cat {} + >code
    fenced c "$lesson" | sed 's/^ *//; /^\.\.\.$/d' >quoted
    check "$chapter quotes code" test -s quoted
    while IFS= read -r line; do
        check "$chapter has no line '$line'" grep -qF -e "$line" code
    done <quoted
done

ends 0 '' sh "$TESTS/checks/links.sh" "$top"/*.md "$top"/common/*.md "$top"/common/*/*.md "$top"/tests/*.md "$top"/tests/tools/*/*.md \
    "$top"/ch0*/*.md "$top"/ch0*/*/*.md
echo '[here](#absent)' >dead.md
ends 1 'dead link #absent' sh "$TESTS/checks/links.sh" ./dead.md
finish
