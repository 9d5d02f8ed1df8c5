#!/bin/sh
# demo.sh BUILD CHAPTER...: runs each chapter on a generated input, beside its reference.
set -eu
build=$(cd "$1" && pwd)
shift
mkdir -p "$build/demo"
cd "$build/demo"
PATH=$build:$PATH
log=$(mktemp)
trap 'rm -f "$log"' EXIT

# timed COMMAND...: runs it with its stdout in $result and its compute time in $ms.
timed() {
    result=$("$@" --time 2>"$log") || {
        cat "$log" >&2
        exit 1
    }
    ms=$(sed -n 's/^compute_ms //p' "$log")
}

# show PICTURE COMMAND...: PICTURE is the file to look at, or '' if the result is printed.
show() {
    picture=$1
    shift
    timed "$@" --variant reference
    reference=$ms
    timed "$@" --repeat 3
    echo "$*"
    [ -z "$result" ] || echo "$result" | sed 's/^/    /'
    [ -z "$picture" ] || echo "    picture: ${build##*/}/demo/$picture"
    echo "    $ms ms on $(sed -n 's/^device //p' "$log"); the reference takes $reference ms"
}

for chapter in "$@"; do
    generate=$build/$chapter/generate
    case $chapter in
    ch01*)
        "$generate" scene scene.pgm 2048 1536
        show gauss.pgm filters gauss scene.pgm gauss.pgm
        show sobel.pgm filters sobel scene.pgm sobel.pgm
        show bitplane.pgm filters bitplane --bit 5 scene.pgm bitplane.pgm
        ;;
    ch02*)
        "$generate" scene scene.pgm 2048 1536
        show equalized.pgm histogram equalize scene.pgm equalized.pgm
        histogram count --plot levels-before.pgm scene.pgm >levels-before.csv
        histogram count --plot levels-after.pgm equalized.pgm >levels-after.csv
        ;;
    ch03*)
        "$generate" triangle triangle.pgm 2048
        show triangle.svg fractal box --sizes 2,8,32,128 --plot triangle.svg triangle.pgm
        show sliding.svg fractal sliding --sizes 2,3,5,8,13,23,38,64,128,256 --plot sliding.svg triangle.pgm
        ;;
    ch04*)
        "$generate" numbers numbers.i32 2000000
        show '' kth --median --raw i32 numbers.i32
        ;;
    ch05*)
        "$generate" scene small-scene.pgm 512 384
        show spectrum.pgm dft spectrum small-scene.pgm spectrum.pgm
        show highpass.pgm dft highpass --cutoff 0.03 small-scene.pgm highpass.pgm
        ;;
    ch06*)
        "$generate" cube cube.img 128 64
        show ppi.pgm hyperspectral ppi --iterations 1000 --endmembers 5 cube.img ppi.pgm
        show kppi.pgm hyperspectral kppi --iterations 48 cube.img kppi.pgm
        show amee.pgm hyperspectral amee cube.img amee.pgm
        show unmix.pgm hyperspectral unmix --iterations 1000 --endmembers 5 cube.img unmix.pgm
        ;;
    esac
done
