#!/bin/sh
# ladders.sh CHAPTER...: remakes each chapter's charts, and the tables in its pages, from the CSVs in
# its figures/. $CPU_CSV and $GPU_CSV name files of `make bench` to renew cpu.csv and gpu.csv from.
set -eu
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

stop() {
    echo "figures: $*" >&2
    exit 1
}

# take CSV KIND: the rows of this chapter's program. Reading text is chapter 4's too.
take() {
    [ -f "$1" ] || stop "$1: there is no such file; make bench writes build/bench.csv"
    head -n 1 "$1" | grep -q '^command,input,variant,' || stop "$1: is no CSV of make bench"
    words=$program
    [ "$program" != kth ] || words='kth|text'
    grep -E "^(command|$words)[ ,]" "$1" >"$new/figures/$2.csv"
    grep -q ',original,' "$new/figures/$2.csv" || stop "$1: has no ladder of $program"
    if sed 1d "$new/figures/$2.csv" | grep -v ',ok$' >&2; then
        stop "$1: the result of these rows was not right, so their times are not shown"
    fi
}

# A chapter's files are made apart, so that a failure changes none of them.
for chapter in "$@"; do
    program=${chapter##*_} new=$scratch/${chapter##*/}
    mkdir -p "$new/figures"
    find "$chapter/figures" -name '*.csv' -exec cp {} "$new/figures/" \;
    take "${CPU_CSV:-$chapter/figures/cpu.csv}" cpu
    take "${GPU_CSV:-$chapter/figures/gpu.csv}" gpu
    set -- "$new/figures/cpu.csv" "$new/figures/gpu.csv"
    for page in README.md MEASUREMENTS.md advanced/README.md lab/README.md; do
        [ -f "$chapter/$page" ] || continue
        mkdir -p "$(dirname "$new/$page")"
        sh "$here/pages.sh" "$new/figures" "$@" "$chapter/$page" >"$new/$page"
    done
    LC_ALL=C awk -f "$here/ladders.awk" -f "$here/chart.awk" "$@" "$chapter/README.md" >"$new/figures/ladder.svg"
    if grep -qs figures/roofline.svg "$chapter/README.md" "$chapter/advanced/README.md"; then
        LC_ALL=C awk -v svg="$new/figures/roofline.svg" -f "$here/ladders.awk" -f "$here/../roofline/roofline.awk" \
            "$here/../roofline/gpu.csv" "$2" >/dev/null
    fi
    cp -R "$new/." "$chapter/"
    echo "${chapter##*/}: the charts and the pages' tables are from the CSVs in figures/"
done
