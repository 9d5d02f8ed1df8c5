#!/bin/sh
# scaling.sh BUILD CHAPTER...: whole commands at the CPU's benchmark size and at a tenth of it. Prints
# the best of five times, the peak memory, and that memory less the same command's on a tiny input,
# which is OpenCL's own, over the decoded input and output. Every run's result must be another step's.
set -eu
# shellcheck source=tests/lib/pixels.sh
. "$(dirname "$0")/../../lib/pixels.sh"
build=$(cd "$1" && pwd)
shift
PATH=$build:$PATH
env time -f %M true 2>/dev/null || { echo "scaling: needs GNU time (apt-get install time)" >&2 && exit 1; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
cd "$scratch"
ln -s /dev/stdout out.pgm

# Sets ms, the whole command's; compute, its compute_ms; and peak, in KiB.
measure() {
    "$@" >found 2>stderr || { cat stderr >&2 && exit 1; } # and PoCL compiles
    for _ in 1 2 3 4 5; do
        env time -a -o peaks -f %M "$@" --time 2>>log >timed
        cmp -s found timed || { echo "WRONG RESULT in a timed run: $*" && exit 1; }
    done
    ms=$(sed -n 's/^total_ms //p' log | sort -n | head -n 1)
    compute=$(sed -n 's/^compute_ms //p' log | sort -n | head -n 1)
    peak=$(sort -n peaks | tail -n 1) device=$(sed -n 's/^device //p' log | head -n 1)
    rm log peaks
}

differ_in_at_most() {
    [ "$(wc -c <expected)" = "$(wc -c <found)" ] && [ "$(cmp -l expected found | wc -l)" -le "$1" ]
}

# agree COMMAND: two FFTs, or two solvers, may round a few pixels to neighbouring levels. Two steps of
# AMEE may decide a near tie differently, which changes two pixels; the largest cube has sums that are
# 3e-7 apart.
agree() {
    case $1 in
    lowpass) rounded_alike expected found ;;
    amee) differ_in_at_most $((n * n / 10000)) ;;
    unmix) within_one_level expected found && differ_in_at_most $((n * n / 1000)) ;;
    *) cmp -s expected found ;;
    esac
}

# row KIND 'TINY TENTH FULL' BYTES CHECK COMMAND...: BYTES is the decoded input and output, in terms of
# the size n. CHECK is the variant whose result must be the same.
row() {
    kind=$1 sizes=$2 formula=$3 other=$4
    shift 4
    figures=
    for n in $sizes; do
        case $kind in
        scene) "$generate" scene in "$n" "$n" ;;
        numbers) "$generate" numbers in "$n" ;;
        cube) "$generate" cube in "$n" 224 ;;
        esac
        measure "$@"
        "$@" --variant "$other" >expected 2>/dev/null
        agree "$2" || { echo "WRONG RESULT: $*" && exit 1; }
        # shellcheck disable=SC2004 # the formula is text
        figures="$figures $ms $compute $peak $(($formula))"
    done
    echo "$figures" | awk -v name="$(echo "$1 $2" | sed "s| --.*||")" '{
        printf "| `%s` | %.0f, %.0f | %.1f× | %.0f, %.0f | %.2f, %.2f |\n", name, $5, $9, $10 / $6,
            $7 / 1024, $11 / 1024, ($7 - $3) * 1024 / $8, ($11 - $3) * 1024 / $12 }'
}

echo '| Command | ms: a tenth, all | Compute grows | Peak MiB | Over the data |'
echo '|---|--:|--:|--:|--:|'
sides='64 2592 8192'
for chapter in "$@"; do
    generate=$build/$chapter/generate
    case $chapter in
    ch01*) for command in gauss sobel; do row scene "$sides" '2 * n * n' reference filters $command in -; done ;;
    ch02*) row scene "$sides" '2 * n * n' reference histogram equalize in - ;;
    ch03*)
        for command in box mass-radius cluster; do row scene "$sides" 'n * n' reference fractal $command in; done
        row scene '400 2592 8192' 'n * n' reference fractal sliding in
        ;;
    ch04*) row numbers '40000 6710886 67108864' '4 * n' reference kth --median --raw i32 in ;;
    ch05*) row scene '64 1296 4096' '16 * n * n' mixed dft lowpass --cutoff 0.1 in - ;;
    ch06*)
        row cube '8 63 200' '900 * n * n' registers hyperspectral ppi --iterations 1000 in out.pgm
        row cube '8 63 200' '900 * n * n' inplace hyperspectral kppi in out.pgm
        row cube '8 63 200' '900 * n * n' pairs hyperspectral amee in out.pgm
        row cube '20 63 200' '916 * n * n' vectors hyperspectral unmix --endmembers 4 --iterations 1000 in out.pgm
        ;;
    esac
done
echo "On $device."
