#!/bin/sh
# ladders.sh CHAPTER...: remakes each chapter's chart, and the tables in its README, from its
# figures/cpu.csv and gpu.csv. $CPU_CSV and $GPU_CSV name files of `make bench` to renew those from.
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
    grep -E "^(command|$words)[ ,]" "$1" >"$scratch/$2.csv"
    grep -q ',original,' "$scratch/$2.csv" || stop "$1: has no ladder of $program"
    if sed 1d "$scratch/$2.csv" | grep -v ',ok$' >&2; then
        stop "$1: the result of these rows was not right, so their times are not shown"
    fi
}

for chapter in "$@"; do
    program=${chapter##*_}
    take "${CPU_CSV:-$chapter/figures/cpu.csv}" cpu
    take "${GPU_CSV:-$chapter/figures/gpu.csv}" gpu
    set -- "$scratch/cpu.csv" "$scratch/gpu.csv"
    LC_ALL=C awk -f "$here/ladders.awk" -f "$here/tables.awk" "$@" "$chapter/README.md" >"$scratch/README.md"
    LC_ALL=C awk -f "$here/ladders.awk" -f "$here/chart.awk" "$@" >"$scratch/ladder.svg"
    cp "$@" "$scratch/ladder.svg" "$chapter/figures/"
    cp "$scratch/README.md" "$chapter/"
    echo "${chapter##*/}: figures/ladder.svg and the README's tables are from figures/cpu.csv and gpu.csv"
done
