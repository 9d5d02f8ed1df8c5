#!/bin/sh
# files.sh BUILD CHAPTER...: whole commands, from file to file, beside Netpbm's or sort's. Each line
# has the best wall time of three runs after a warm-up, and the peak memory.
set -eu
# shellcheck source=tests/lib/pixels.sh
. "$(dirname "$0")/../../lib/pixels.sh"
build=$1
shift
PATH=$build:$PATH
if ! env time -f %M true 2>/dev/null; then
    echo "Left out: the times from file to file, which need GNU time (apt-get install time)."
    exit 0
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# timed COMMAND...: its stdout goes to the file "stdout".
timed() {
    best=
    for run in warm-up 1 2 3; do
        rm -f out.pgm stdout
        start=$(date +%s%N)
        env time -o peak -f %M "$@" >stdout 2>stderr || { cat stderr && exit 1; }
        ms=$((($(date +%s%N) - start) / 1000000))
        if [ $run != warm-up ] && [ $ms -lt "${best:-$((ms + 1))}" ]; then best=$ms && cp stderr best; fi
    done
    printf '  %-66s %7d ms %6d MiB' "$*" "$best" $(($(cat peak) / 1024))
}

# ours COMMAND...: its result must be the reference's.
ours() {
    timed "$@"
    [ -f out.pgm ] || cp stdout out.pgm
    mv out.pgm ours.out
    "$@" --variant reference >stdout
    [ -f out.pgm ] || cp stdout out.pgm
    cmp -s out.pgm ours.out || { echo "  WRONG RESULT" && exit 1; }
    echo
}

# same COMMAND...: it must print what the last of ours did.
same() {
    timed "$@"
    cmp -s stdout ours.out || { echo "  WRONG RESULT" && exit 1; }
    echo
}

# netpbm COMMAND...: Netpbm leaves a filter's border as it was, so the inner pixels are compared.
netpbm() {
    if ! command -v "$1" >/dev/null; then
        echo "  Left out: $1 (apt-get install netpbm)."
        return
    fi
    timed "$@"
    echo "  largest difference $(pamarith -difference ours.out stdout |
        pamcut -left 1 -top 1 -right -2 -bottom -2 | pamsumm -max -brief)"
}

# Gauss on a large image, whole and through the pipeline. The last figure leaves out OpenCL's start.
pipeline() {
    printf '\nFrom file to file, 16384 x 16384, on %s\n' "$device"
    "$generate" scene in.pgm 16384 16384
    filters gauss --variant reference in.pgm expected.pgm
    whole=words
    [ "$("$build/ch01_filters/peers" --kind)" != cpu ] || whole=lines
    for variant in reference $whole streamed; do
        timed filters gauss --variant "$variant" --time in.pgm out.pgm
        cmp -s out.pgm expected.pgm || { echo "  WRONG RESULT" && exit 1; }
        awk '/^(setup|build)_ms/ { ms -= $2 } /^total_ms/ { printf " %7.0f ms after set-up\n", ms + $2 }' best
    done
    timed cat in.pgm
    echo
}

images() {
    printf '\nFrom file to file, %s x %s, on %s\n' "$side" "$side" "$device"
    "$generate" scene in.pgm "$side" "$side"
    for chapter in "$@"; do
        case $chapter in
        ch01*)
            ours filters sobel in.pgm out.pgm
            ours filters gauss in.pgm out.pgm
            netpbm pnmconvol -matrix='1,2,1;2,4,2;1,2,1' -normalize in.pgm
            ;;
        ch02*)
            ours histogram equalize --formula cdf-min in.pgm out.pgm
            netpbm pnmhisteq in.pgm
            ;;
        ch03*) ours fractal box --foreground light in.pgm ;;
        esac
    done
}

lists() {
    for count in 2400 4194304; do
        printf '\nThe median of a text of %s integers, on %s\n' $count "$device"
        "$generate" numbers in.i32 $count
        od -An -v -td4 -w4 in.i32 | tr -d ' ' >in.txt
        ours kth --median in.txt
        same kth --median --variant reference in.txt
        kth --k $((count / 2)) --variant reference in.txt >ours.out # sort finds the lower median
        same sh -c "LC_ALL=C sort -n in.txt | sed -n $((count / 2))p"
    done
    printf '\nThe median of 256 MiB of i32, on %s\n' "$device"
    "$generate" numbers in.i32 67108864
    ours kth --median --raw i32 in.i32
}

# rounded VARIANT COMMAND...: its pixels must be within one level of VARIANT's.
rounded() {
    variant=$1
    shift
    timed "$@"
    mv out.pgm ours.out
    "$@" --variant "$variant"
    within_one_level out.pgm ours.out || { echo "  WRONG RESULT" && exit 1; }
    echo
}

# transforms SIDE VARIANT: the reference is too slow for a large side, so another step checks it.
transforms() {
    printf '\nFrom file to file, %s x %s, on %s\n' "$1" "$1" "$device"
    "$generate" scene in.pgm "$1" "$1"
    rounded "$2" dft spectrum in.pgm out.pgm
    rounded "$2" dft lowpass --cutoff 0.05 in.pgm out.pgm
}

cube() {
    printf '\nFrom file to file, 560 x 560 x 224 floats, which are 268 MiB, on %s\n' "$device"
    "$generate" cube in.img 560 224
    rounded original hyperspectral ppi --iterations 100 in.img out.pgm
    rounded inplace hyperspectral kppi --iterations 16 in.img out.pgm
}

device=$("$build/$1/peers" --name) generate=$build/$1/generate
case $* in *ch0[123]*) for side in 512 8192; do images "$@"; done ;; esac
case $* in *ch01*) pipeline ;; esac
case $* in *ch04*) lists ;; esac
case $* in *ch06*) cube ;; esac
case $* in *ch05*)
    transforms 512 reference
    transforms 4096 mixed
    ;;
esac
