#!/bin/sh
# Chapter 3 from the command line.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"

# A Sierpinski triangle of 27 light pixels.
cat >triangle.pgm <<'END'
P2 8 8 9
9 0 0 0 0 0 0 0
9 9 0 0 0 0 0 0
9 0 9 0 0 0 0 0
9 9 9 9 0 0 0 0
9 0 0 0 9 0 0 0
9 9 0 0 9 9 0 0
9 0 9 0 9 0 9 0
9 9 9 9 9 9 9 9
END
shared_flags fractal box --sizes 1,2,3 triangle.pgm
if is_exhaustive; then
    shared_flags fractal mass-radius --sizes 3,6 triangle.pgm
    shared_flags fractal cluster triangle.pgm
fi

prints 'dimension 1.58496 r2 1.00000 foreground light 27 point 1 27 point 2 9 point 4 3' \
    fractal box --sizes 4,1,2,4 --plot fit.svg triangle.pgm
check "there is no warning" test ! -s stderr
check "the plot has the three points" test "$(grep -c '<circle' fit.svg)" = 3
check "the plot has the dimension" grep -q 'dimension 1.58496' fit.svg
prints 'dimension 0.00000 r2 1.00000 foreground dark 37 point 8 1 point 9 1' \
    fractal box --sizes 8,9 --foreground dark triangle.pgm
prints 'dimension 1.00000 r2 1.00000 foreground light 27 point 1 1 point 3 3' \
    fractal mass-radius --sizes 1,3 --centre 0,0 triangle.pgm
echo 'P2 5 1 9  9 9 0 9 9' >dashes.pgm
prints 'dimension 0.43068 r2 1.00000 foreground light 4 point 1 1 point 5 2' \
    fractal cluster --sizes 1,5 --seeds 3 --foreground light dashes.pgm
echo 'P2 4 1 255  10 20 30 40' >ramp.pgm
prints 'dimension 1.00000 r2 1.00000 foreground light 2 point 1 2 point 2 1' \
    fractal box --sizes 1,2 --threshold 30 --foreground light ramp.pgm

ends 1 'give --threshold' fractal box --sizes 1,2 --foreground dark ramp.pgm
ends 0 'every pixel is light' fractal box --sizes 1,2 --foreground light --threshold 5 ramp.pgm
ends 2 'would hold an SVG' fractal box --sizes 1,2 --plot fit.png triangle.pgm

# draw FILE EXPRESSION: an image of 64 x 64 pixels, by awk.
draw() {
    awk "BEGIN { print \"P2 64 64 255\"; for (y = 0; y < 64; y++) for (x = 0; x < 64; x++) print ($2) }" >"$1"
}
draw ink.pgm 'x == y ? 20 : 230'
prints 'dimension 1.00000 r2 1.00000 foreground dark 64 point 2 32 point 4 16' fractal box --sizes 2,4 ink.pgm
draw shadow.pgm 'x == y ? 20 : 115 + 2 * x'
ends 1 'shadow.*give --threshold' fractal box shadow.pgm
ends 1 'shadow.*give --threshold' fractal box --foreground dark shadow.pgm
prints 'dimension 1.00000 r2 1.00000 foreground dark 64 point 2 32 point 4 16' \
    fractal box --sizes 2,4 --threshold 65 shadow.pgm
draw blot.pgm 'x % 63 && y % 63 ? 0 : 255' # the few light pixels are only its paper
ends 1 'either kind.*--foreground' fractal box blot.pgm
draw stripes.pgm 'x % 3 ? 255 : 0'
ends 1 'either kind.*--foreground' fractal box stripes.pgm
draw ring.pgm '(x - 32)^2 + (y - 32)^2 > 400 || x == 32 && y == 32 ? 255 : 0'
ends 1 'no figure in a plane' fractal mass-radius --foreground light --centre 32,32 --sizes 9,63 ring.pgm
check "an impossible dimension leaves only its points" test "$(cut -d ' ' -f 1 stdout | xargs)" = 'foreground point point'
ends 1 'stdout: cannot write' sh -c 'fractal box --sizes 1,2 --plot closed.svg triangle.pgm >&-'
check "a closed stdout leaves no plot" test ! -e closed.svg

ends 1 'no pixel is light' fractal box --sizes 1,2 ramp.pgm --plot fit.svg
check "a failure leaves the old plot" grep -q 'dimension 1.58496' fit.svg
ends 1 'too small' fractal box triangle.pgm
ends 1 'too small' fractal mass-radius triangle.pgm
ends 1 'is 0' fractal mass-radius --sizes 1,3 --centre 7,0 triangle.pgm
ends 1 'outside' fractal mass-radius --centre 8,0 triangle.pgm
ends 1 'maxval' fractal box --threshold 10 triangle.pgm
ends 1 'is the input' fractal box --plot triangle.pgm triangle.pgm
ends 2 'two different' fractal box --sizes 2,2 triangle.pgm
ends 2 'whole numbers' fractal box --sizes 0,2 triangle.pgm
ends 2 'whole numbers' fractal box --sizes 2,4, triangle.pgm
ends 2 'odd' fractal cluster --sizes 3,4 triangle.pgm
ends 2 'X,Y' fractal mass-radius --centre 3 triangle.pgm
ends 2 'does not apply' fractal box --seeds 3 triangle.pgm

# line FILE LENGTH MARGIN: a row of pixels, which gives ((LENGTH + s - 1) * s) / s^2 at size s.
line() {
    { echo "P2 $(($2 + $3)) 1 1" && yes 0 | head -n "$3" && yes 1 | head -n "$2"; } >"$1"
}
line line.pgm 300 400
! is_exhaustive || shared_flags fractal sliding line.pgm
ends 0 '' fractal sliding --plot curve.svg line.pgm
check "a line has dimension 1" grep -Eq '^dimension (0\.99|1\.00)' stdout
check "the measures have seven digits" test "$(sed -n '3,5p; $p' stdout | xargs)" = \
    'foreground light 300 point 2 150.5 point 3 100.6667 point 64 5.671875'
check "the plot has the points" test "$(grep -c '<circle' curve.svg)" = 19
check "the plot has a curve" test "$(grep -c '#c33' curve.svg)" = 64
mv stdout expected
line line.pgm 300 401
ends 0 '' fractal sliding line.pgm
check "a margin changes nothing" cmp -s expected stdout
line line.pgm 255 400
ends 1 "spans 255 pixels.*'fractal box'" fractal sliding line.pgm
ends 1 "'fractal box'" fractal sliding --sizes 1,2,3,4,5,6,7,8,9,10 line.pgm
line line.pgm 256 400
ends 0 '' fractal sliding --sizes 1,2,3,4,5,6,7,8,9,10 line.pgm
ends 2 "at least 10.*'fractal box'" fractal sliding --sizes 1,2,3,4,5,6,7,8,9,9 line.pgm
ends 1 'too close' fractal sliding --sizes "$(seq 100000 100009 | paste -s -d , -)" line.pgm
ends 2 '64' fractal sliding --sizes "$(seq 65 | paste -s -d , -)" line.pgm
ends 1 'no pixel is light' fractal sliding ramp.pgm
{ echo 'P2 300 1 1 1' && yes 0 | head -n 298 && echo 1; } >specks.pgm
ends 0 '' fractal sliding specks.pgm
check "two specks have dimension 0" test "$(head -n 2 stdout | xargs)" = 'dimension 0.00000 r2 1.00000'
ends 0 '' fractal --help
check "the help of box points to sliding" grep -q 'margins move the result; sliding' stdout

hosts 0 ''
check "the host's triangle has its dimension" grep -qx 'dimension: 1.58496' stdout
hosts 0 '' line.pgm
hosts 0 '' ink.pgm
check "the host takes the ink" grep -q 'the dark pixels' stdout
echo 'P2 5 3 65535  0 0 0 0 32768  255 0 0 0 0  32767 0 0 65280 0' >deep.pgm
hosts 0 '' deep.pgm
check "the host reads 16 bits" grep -qx 'side  2: 2 boxes' stdout
hosts 1 'no pixel is light' ramp.pgm
hosts 1 'missing.pgm' missing.pgm
hosts 1 'usage' ramp.pgm darker
host_catches box_1_original.cl 's/x < left + side/x <= left + side/'
finish
