#!/bin/sh
# Chapter 5 from the command line.
# shellcheck source=tests/check.sh
. "$TESTS/check.sh"

# floats FILE TEXT: the file's float32 values, to three decimals.
floats() {
    found=$(od -An -v -tf4 "$1" | awk '{ for (i = 1; i <= NF; i++) print sprintf("%.3f", $i) + 0 }' |
        sed 's/^-0$/0/' | xargs)
    check "$1 holds '$found', expected '$2'" test "$found" = "$2"
}

echo 'P2 4 2 255  1 2 3 4  1 2 3 4' >ramps.pgm
shared_flags dft spectrum ramps.pgm -
ends 0 '' dft spectrum ramps.pgm spectrum.pgm
holds spectrum.pgm '0 0 0 0 135 159 255 159' # 255 log(1 + |X|) / log(21), for 4, 5.66, 20, 5.66

printf '\0\0\200\77\0\0\0\100\0\0\100\100\0\0\200\100' >ramp.f32 # 1 2 3 4
ends 0 '' dft forward --shape 4 --real ramp.f32 bins.c64
floats bins.c64 '10 0 -2 2 -2 0 -2 -2'
ends 0 '' dft inverse --shape 4 bins.c64 back.c64
floats back.c64 '1 0 2 0 3 0 4 0'
ends 0 '' dft forward --shape 2 ramp.f32 out.c64
floats out.c64 '4 6 -2 -2'
ends 0 '' sh -c 'cat ramp.f32 | dft forward --shape 2x1x2 --real - -'
floats stdout '10 0 -2 0 -4 0 0 0'
ends 0 '' dft forward ramps.pgm out.c64
floats out.c64 '20 0 -4 4 -4 0 -4 -4 0 0 0 0 0 0 0 0'
printf 'P2 2 1 9  1 2\nP2 2 1 9  3 4\nP2 2 1 9  2 3\n' >volume.pgm
ends 0 '' dft forward volume.pgm out.c64
floats out.c64 '15 0 -3 0 -3 -1.732 0 0 -3 1.732 0 0'

cp out.c64 before.c64
ends 1 'has 16 bytes.* 24' dft forward --shape 3 ramp.f32 out.c64
ends 1 'has 16 bytes.* 8' sh -c 'cat ramp.f32 | dft forward --shape 1 - out.c64'
ends 1 'is the input' dft inverse --shape 6 out.c64 out.c64
ends 1 '--shape' dft inverse bins.c64 out.c64
printf '\0\0\300\177' >nan.f32
ends 1 'not finite' dft forward --shape 1 --real nan.f32 out.c64
cat volume.pgm ramps.pgm >mixed.pgm
ends 1 'image 4' dft forward mixed.pgm out.c64
check "no failure touched the old output" cmp -s before.c64 out.c64
ends 2 'spectrum' dft forward ramps.pgm out.pgm
ends 2 'limit' dft forward --shape 65536x65536 ramp.f32 out.c64
ends 2 'at most 3' dft forward --shape 1x1x1x2 ramp.f32 out.c64
ends 2 'does not apply' dft inverse --shape 4 --real ramp.f32 out.c64
ends 2 '--shape' dft forward --real ramp.f32 out.c64
finish
