#!/bin/sh
# standalone.sh CHAPTER...: each chapter's hand-out, from its `make dist`, must build and pass in a
# folder with a space in its name, and a changed kernel must reach the program.
set -eu
cd "$(dirname "$0")/../.."
unset MAKEFLAGS MFLAGS DATA BUILD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for chapter in "$@"; do
    tree="$scratch/only $chapter"
    mkdir "$tree"
    make -C "$chapter" dist BUILD="$scratch/$chapter" >/dev/null
    tar -xzf "$scratch/$chapter"/*.tar.gz -C "$tree" --strip-components 1
    if find "$tree" -name 'ch0*' ! -name "$chapter*" | grep .; then
        echo "FAILED: the hand-out of $chapter holds these files of other chapters"
        exit 1
    fi
    if ! make -j 2 -C "$tree" test >"$scratch/log" 2>&1; then
        cat "$scratch/log"
        exit 1
    fi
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
