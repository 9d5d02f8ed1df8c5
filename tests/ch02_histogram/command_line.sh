#!/bin/sh
# Chapter 2 from the command line.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"

echo 'P2 2 2 255  5 6 7 8' >dim.pgm
echo 'P2 5 1 3  3 1 1 0 3' >four.pgm
shared_flags histogram equalize dim.pgm -
shared_flags histogram count four.pgm

ends 0 '' histogram equalize dim.pgm out.pgm
holds out.pgm '63 127 191 255'
ends 0 '' histogram equalize dim.pgm out.pgm --formula cdf-min
holds out.pgm '0 85 170 255'
echo 'P2 2 1 1000  3 4' >deep.pgm
ends 0 '' histogram equalize deep.pgm deep.pgm
holds deep.pgm '1 244 3 232' # 500 and 1000

prints 'level,count,cumulative 0,1,1 1,2,3 2,0,3 3,2,5' histogram count --plot plot.pgm four.pgm
# shade X Y: a pixel of the plot, with Y from the bottom.
shade() {
    tail -c $((($2 + 1) * 512 - $1)) plot.pgm | od -An -tu1 -N1 | xargs
}
check "the plot is 512 x 256" test "$(head -n 2 plot.pgm | xargs)" = 'P5 512 256'
check "level 0's bar is half as tall as level 1's" \
    test "$(shade 64 127) $(shade 64 128) $(shade 192 255)" = '170 255 170'
check "level 2 has no bar, and the curve is at 3/5" test "$(shade 320 0) $(shade 320 152)" = '255 0'

cp four.pgm before.pgm
ends 1 'is the input' histogram count --plot ./four.pgm four.pgm
check "the input is untouched" cmp -s before.pgm four.pgm
ends 2 'stdout' histogram count --plot - four.pgm
ends 2 'original|cdf-min' histogram equalize --formula best dim.pgm out.pgm
ends 2 'does not apply' histogram equalize --plot plot.pgm dim.pgm out.pgm

echo 'P2 3 1 255  0 0 0' >black.pgm
for image in '' four.pgm black.pgm plot.pgm deep.pgm; do
    hosts 0 '' $image
done
host_catches histogram_1_original.cl 's/<= level;/< level;/'
hosts 1 'missing.pgm: cannot read' missing.pgm
echo 'P5 4097 4096 65535' >large.pgm
sparse large.pgm $((19 + 2 * 4097 * 4096))
hosts 1 'too many for the slides' large.pgm
finish
