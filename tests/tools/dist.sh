#!/bin/sh
# dist.sh BUILD [CHAPTER]: writes the sources to an archive in BUILD, or a hand-out with only what a
# student of one chapter uses.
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

sources() {
    find "$@" ! -type d | grep -E '\.(c|h|cl|cpp|hpp|cu|py|sh|awk|mk|md|txt)$|/run_autograder$|^tests/tools/.*\.(csv|svg)$|/dark_target\.'
}

{
    echo Makefile
    for folder in ${chapter:-ch0*_*}; do
        ls "$folder/Makefile" "$folder/README.md" "$folder/MEASUREMENTS.md" "$folder"/*.[ch] \
            "$folder"/exercises/[0-9]*.cl "$folder"/figures/*.[ps][nv]g
        for file in README.md lab.h reference.c host.c lab.cl; do echo "$folder/lab/$file"; done
        sources "$folder/kernels" "$folder/ladder" "$folder/advanced" "$folder/tool"
    done
    if [ -z "$chapter" ]; then
        ls README.md CHANGELOG.md .ci/run .clang-format .clang-tidy .ruff.toml .gitignore ch0*/figures/*.csv
        sources common tests
    else
        ls tests/STUDENTS.md tests/starters.txt tests/run.sh tests/checks/oclgrind.sh
        sources common tests/lib "tests/$chapter" tests/tools/checker tests/tools/lab tests/tools/bench \
            tests/tools/simulate tests/tools/roofline tests/tools/demo tests/tools/figures/ladders.awk |
            grep -Ev 'validate/.*\.(c|cl|sh|awk)$|/(fuzz\.c|peers[a-z_]*\.(c|py)|scaling\.sh|checker\.sh|pixels\.sh|[cg]pu\.csv)$'
    fi
} >"$scratch/list"
sort -u -o "$scratch/list" "$scratch/list"
grep -E '^ch0[^/]*/(exercises/|lab/.*\.(c|h|cl)$)' "$scratch/list" | while read -r starter; do
    grep -qxF "$(cksum "$starter")" tests/starters.txt ||
        echo "dist: warning: $starter has been worked on, and is packed as it is" >&2
done
mkdir "$scratch/$name"
tar -cf "$scratch/files.tar" -T "$scratch/list"
tar -xf "$scratch/files.tar" -C "$scratch/$name"
[ -z "$chapter" ] || cat >"$scratch/$name/README.md" <<END
# OpenCL Labs: $chapter

One chapter of a course in C and OpenCL. Its lesson is [$chapter/README.md]($chapter/README.md).

    make setup EXTRAS=oclgrind    # on Debian or Ubuntu, installs a C compiler, PoCL and the GPU model's needs
    cd $chapter
    make run                      # the source document's design, as one small program
    make test                     # every step, against the sequential reference
    make check LAB=lab            # grades lab/, whose README.md states the task; the first run builds the model

[tests/STUDENTS.md](tests/STUDENTS.md) explains how exercises and labs are checked and timed.
END
tar -czf "$build/.$name" -C "$scratch" "$name"
mv "$build/.$name" "$build/$name.tar.gz"
echo "Archive: $build/$name.tar.gz"
