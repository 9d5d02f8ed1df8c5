#!/bin/sh
# roofline.sh BUILD OUT.svg CHAPTER...: measures the device's roof, runs the chapters' benchmarks,
# and draws their steps under it.
set -eu
here=$(dirname "$0")
build=$1 out=$2
shift 2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM

"$build/$1/roof" "$here/roof.cl" >"$scratch/roof"
for chapter in "$@"; do
    "$build/$chapter/bench" "$build/$chapter/bench.csv"
    cat "$build/$chapter/bench.csv" >>"$scratch/rows"
done
awk 'NR == 1 || !/^command,/' "$scratch/rows" >"$scratch/bench.csv"
LC_ALL=C awk -v svg="$scratch/roofline.svg" -f "$here/../figures/ladders.awk" -f "$here/roofline.awk" \
    "$scratch/roof" "$scratch/bench.csv"
cp "$scratch/roofline.svg" "$out"
echo "Chart: $out"
