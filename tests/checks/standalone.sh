#!/bin/sh
# standalone.sh CHAPTER...: each chapter's hand-out, from its `make dist`, must have no dead link, and must
# build and pass in a folder with a space in its name. So must its host.c, by the lesson's one line. A
# changed kernel must reach the program, and its lab must check.
set -eu
cd "$(dirname "$0")/../.."
unset MAKEFLAGS MFLAGS DATA BUILD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# expect PATTERN WHAT: a line of the log matches.
expect() {
    grep -q -e "$1" "$scratch/log" && return
    cat "$scratch/log"
    echo "FAILED: $2"
    exit 1
}

check_lab() {
    make -j 2 -C "$tree/$1" check LAB=lab >"$scratch/log" 2>&1 || :
    expect '^FAILED: wrong result' "the lab's starter must build and fail"
    cp "tests/solutions/$1/host.c" "tests/solutions/$1/calls.h" "tests/solutions/$1/lab.cl" "$tree/$1/lab"
    make -C "$tree/$1" check LAB=lab >"$scratch/log" 2>&1 || :
    expect '^points 100 of 100' "a hand-out must give the solution its real score"
}

for chapter in "$@"; do
    tree="$scratch/only $chapter"
    mkdir "$tree"
    make -C "$chapter" dist BUILD="$scratch/$chapter" >/dev/null 2>"$scratch/log"
    if grep '^dist: warning' "$scratch/log"; then
        echo "FAILED: tests/starters.txt is out of date; see tests/README.md"
        exit 1
    fi
    tar -xzf "$scratch/$chapter"/*.tar.gz -C "$tree" --strip-components 1
    if find "$tree" \( -name 'ch0*' ! -name "$chapter*" \) -o -name solutions -o -name 'peers*' -o -name 'fuzz*' | grep .; then
        echo "FAILED: a student of $chapter has no use for these files"
        exit 1
    fi
    find "$tree" -name '*.md' -exec sh tests/checks/links.sh {} +
    (cd "$tree/$chapter" && cc -I../common host.c reference.c ../common/*.c -o host -lOpenCL -lm && ./host && make run) \
        >"$scratch/log" 2>&1 || :
    test "$(grep -c 'agrees with the reference' "$scratch/log")" = 2 || { cat "$scratch/log" && exit 1; }
    if ! make -j 2 -C "$tree" test demo >"$scratch/log" 2>&1; then
        cat "$scratch/log"
        exit 1
    fi
    [ "$chapter" != "$1" ] || check_lab "$chapter" # each would build the GPU model again
    for kernel in "$tree/$chapter"/kernels/*_1_original.cl; do
        echo '// a change to find' >>"$kernel"
    done
    make -C "$tree/$chapter" >/dev/null
    if ! find "$tree/build" -maxdepth 1 -type f -exec grep -l 'a change to find' {} + >/dev/null; then
        echo "FAILED: $chapter was not rebuilt after a kernel changed"
        exit 1
    fi
    echo "$chapter builds, passes and rebuilds by itself"
done
