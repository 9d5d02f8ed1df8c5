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
        "$generate" scene scene.pgm
        show gauss.pgm filters gauss scene.pgm gauss.pgm
        show sobel.pgm filters sobel scene.pgm sobel.pgm
        ;;
    ch02*)
        "$generate" scene scene.pgm
        show equalized.pgm histogram equalize scene.pgm equalized.pgm
        ;;
    ch03*)
        "$generate" triangle triangle.pgm
        show triangle.pgm fractal box --sizes 2,8,32,128 triangle.pgm
        ;;
    ch04*)
        "$generate" numbers numbers.i32
        show '' kth --median --raw i32 numbers.i32
        ;;
    ch05*)
        "$generate" small-scene small-scene.pgm
        show spectrum.pgm dft spectrum small-scene.pgm spectrum.pgm
        ;;
    ch06*)
        "$generate" cube cube.img
        show amee.pgm hyperspectral amee cube.img amee.pgm
        ;;
    esac
done
