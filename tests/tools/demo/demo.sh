#!/bin/sh
# demo.sh BUILD CHAPTER...: runs each chapter on a generated input, beside its reference.
# It leaves the files in BUILD/demo, with index.html, which shows the pictures and the times.
set -eu
# shellcheck source=tests/tools/demo/page.sh
. "$(dirname "$0")/page.sh"
build=$(cd "$1" && pwd)
shift
mkdir -p "$build/demo"
cd "$build/demo"
PATH=$build:$PATH
log=$(mktemp)
trap 'rm -f "$log" index.new' EXIT
exec 3>index.new
page_start >&3

# timed COMMAND...: runs it with its stdout in $result and its compute time in $ms.
timed() {
    result=$("$@" --time 2>"$log") || {
        cat "$log" >&2
        exit 1
    }
    ms=$(sed -n 's/^compute_ms //p' "$log")
}

# show PICTURE COMMAND...: PICTURE is the file to look at, or '' if the result is printed.
# The page has $before beside it, unless that is empty.
show() {
    picture=$1
    shift
    timed "$@" --variant reference
    reference=$ms
    timed "$@" --repeat 3
    echo "$*"
    [ -z "$result" ] || echo "$result" | sed 's/^/    /'
    [ -z "$picture" ] || echo "    picture: ${build##*/}/demo/$picture"
    times="$ms ms on $(sed -n 's/^device //p' "$log"); the reference takes $reference ms"
    echo "    $times"
    page_run "$*" "$times" "$result" >&3
    [ -z "$before" ] || page_pictures "$class" Before "$before" After "$picture" >&3
}

for chapter in "$@"; do
    generate=$build/$chapter/generate bmp=$build/$chapter/bmp before='' class=''
    case $chapter in
    ch01*)
        page_chapter 'Chapter 1: filters' >&3
        before=scene.pgm
        "$generate" scene scene.pgm 2048 1536
        show gauss.pgm filters gauss scene.pgm gauss.pgm
        page_pictures detail 'Before, enlarged' scene.pgm 'After, enlarged' gauss.pgm >&3
        show sobel.pgm filters sobel scene.pgm sobel.pgm
        show bitplane.pgm filters bitplane --bit 5 scene.pgm bitplane.pgm
        ;;
    ch02*)
        page_chapter 'Chapter 2: histogram equalization' >&3
        before=scene.pgm
        "$generate" scene scene.pgm 2048 1536
        show equalized.pgm histogram equalize scene.pgm equalized.pgm
        histogram count --plot levels-before.pgm scene.pgm >levels-before.csv
        histogram count --plot levels-after.pgm equalized.pgm >levels-after.csv
        page_pictures '' 'The levels before' levels-before.pgm 'The levels after' levels-after.pgm >&3
        ;;
    ch03*)
        page_chapter 'Chapter 3: fractal dimension' >&3
        before=triangle.pgm
        "$generate" triangle triangle.pgm 2048
        show triangle.svg fractal box --sizes 2,8,32,128 --plot triangle.svg triangle.pgm
        show sliding.svg fractal sliding --sizes 2,3,5,8,13,23,38,64,128,256 --plot sliding.svg triangle.pgm
        ;;
    ch04*)
        page_chapter 'Chapter 4: the k-th element' >&3
        "$generate" numbers numbers.i32 2000000
        show '' kth --median --raw i32 numbers.i32
        ;;
    ch05*)
        page_chapter 'Chapter 5: the discrete Fourier transform' >&3
        before=small-scene.pgm
        "$generate" scene small-scene.pgm 512 384
        show spectrum.pgm dft spectrum small-scene.pgm spectrum.pgm
        show highpass.pgm dft highpass --cutoff 0.03 small-scene.pgm highpass.pgm
        ;;
    ch06*)
        page_chapter 'Chapter 6: hyperspectral purity' >&3
        before=band.pgm class=small
        "$generate" cube cube.img 128 64
        "$generate" band band.pgm 128 64
        show ppi.pgm hyperspectral ppi --iterations 1000 --endmembers 5 cube.img ppi.pgm
        show kppi.pgm hyperspectral kppi --iterations 48 cube.img kppi.pgm
        show amee.pgm hyperspectral amee cube.img amee.pgm
        before=
        show unmix.pgm hyperspectral unmix --iterations 1000 --endmembers 5 cube.img unmix.pgm
        page_pictures small 'The share of each material, and what the fit leaves over' unmix.pgm >&3
        ;;
    esac
done
mv index.new index.html
echo "Open ${build##*/}/demo/index.html in a browser to see the pictures."
