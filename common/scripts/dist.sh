#!/bin/sh
# dist.sh BUILD [CHAPTER]: writes the sources to an archive in BUILD, or a hand-out with one chapter
# and without its lab's solution.
# Files are taken by their kind and place, so that inputs and submissions lying about stay out.
set -eu
mkdir -p "$1"
build=$(cd "$1" && pwd)
chapter=${2:-}
cd "$(dirname "$0")/../.."
name=opencl-labs-$(sed -n 's/.* version\[\] = "\(.*\)";/\1/p' common/tool/cli.c)${chapter:+-$chapter}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch" "$build/.$name"' EXIT
trap 'exit 1' HUP INT TERM

{
    echo Makefile
    [ -n "$chapter" ] || ls -d README.md .ci/run .clang-format .clang-tidy .ruff.toml .gitignore
    for folder in ${chapter:-ch0*_*}; do
        ls "$folder/Makefile" "$folder/README.md" "$folder/MEASUREMENTS.md" "$folder"/*.[ch] \
            "$folder"/exercises/[0-9]*.cl "$folder"/figures/*
        for file in README.md lab.h reference.c host.c lab.cl; do echo "$folder/lab/$file"; done
        find "$folder" -type f | grep -E "^$folder/(kernels|ladder|tool)/.*\.(c|h|cl)$"
    done
    find common tests -type f \( ! -path 'tests/ch0*' -o -path "tests/$chapter*" \) |
        grep -E '\.(c|h|cl|cpp|cu|py|sh|awk|mk|md|txt)$|/run_autograder$|^tests/tools/.*\.csv$' |
        if [ -n "$chapter" ]; then grep -v '^tests/solutions/'; else cat; fi
} >"$scratch/list"
grep -E '^ch0[^/]*/(exercises/|lab/host.c|lab/lab.cl)' "$scratch/list" | while read -r starter; do
    grep -qxF "$(cksum "$starter")" tests/starters.txt ||
        echo "dist: warning: the starter $starter has been worked on, and is packed as it is" >&2
done
mkdir "$scratch/$name"
tar -cf "$scratch/files.tar" -T "$scratch/list"
tar -xf "$scratch/files.tar" -C "$scratch/$name"
[ -z "$chapter" ] || cat >"$scratch/$name/README.md" <<END
# OpenCL Labs: $chapter

One chapter of a course in C and OpenCL. Its lesson is [$chapter/README.md]($chapter/README.md).

    make setup    # on Debian or Ubuntu, installs a C compiler, OpenCL and PoCL
    cd $chapter
    make test
END
tar -czf "$build/.$name" -C "$scratch" "$name"
mv "$build/.$name" "$build/$name.tar.gz"
echo "Archive: $build/$name.tar.gz"
