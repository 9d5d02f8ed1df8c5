#!/bin/sh
# pictures.sh BUILD CHAPTER...: remakes the pictures in each chapter's figures/ from generated inputs.
set -eu
if ! command -v pnmtopng >/dev/null; then
    echo "figures: the pictures need Netpbm; on Debian or Ubuntu: apt-get install netpbm" >&2
    exit 1
fi
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
shift
PATH=$build:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Each function leaves its pictures in the current folder, and sets how much to enlarge them.
ch01() {
    generate scene scene.pgm 100 75
    filters gauss scene.pgm gauss.pgm
    filters sobel scene.pgm sobel.pgm
    filters bitplane --bit 5 scene.pgm bitplane.pgm
    LC_ALL=C awk -f "$here/timeline.awk" "$here/../../../$name/figures/timeline.csv" >timeline.svg
    zoom=2
}

ch02() {
    generate scene scene.pgm 400 300
    histogram equalize scene.pgm equalized.pgm
    histogram count --plot scene-levels.pgm scene.pgm >/dev/null
    histogram count --plot equalized-levels.pgm equalized.pgm >/dev/null
}

ch03() {
    generate triangle triangle.pgm 256
    fractal box --plot fit.svg triangle.pgm >/dev/null
}

ch04() {
    echo '{2, 15, 0, 9, 40, 11, 7, 3, 14, 6, 21, 5}' | kth --k 5 --units 3 --trace - 2>trace >/dev/null ||
        { cat trace >&2 && exit 1; }
    awk -f "$here/split.awk" trace >split.svg
}

ch05() {
    generate scene scene.pgm 200 150
    dft spectrum --variant reference scene.pgm spectrum.pgm
    dft lowpass --variant reference --cutoff 0.05 scene.pgm lowpass.pgm
    dft highpass --variant reference --cutoff 0.05 scene.pgm highpass.pgm
}

ch06() {
    generate band band.pgm 100 64
    generate cube cube.img 100 64
    hyperspectral ppi --variant reference --iterations 1000 cube.img ppi.pgm
    hyperspectral kppi --variant reference --iterations 48 cube.img kppi.pgm
    hyperspectral amee --variant reference cube.img amee.pgm
    hyperspectral unmix --variant reference --iterations 1000 --endmembers 5 cube.img unmix.pgm >/dev/null
    zoom=2
}

generate() {
    "$build/$name/generate" "$@"
}

for chapter in "$@"; do
    name=${chapter##*/} zoom=1
    mkdir "$scratch/$name"
    (
        cd "$scratch/$name"
        "${name%%_*}"
        for picture in *.pgm; do
            [ ! -f "$picture" ] || pamenlarge $zoom "$picture" | pnmtopng >"${picture%.pgm}.png"
        done
    )
    find "$scratch/$name" \( -name '*.png' -o -name '*.svg' \) -exec cp {} "$chapter/figures/" \;
    echo "$name: the pictures in figures/ are new"
done
