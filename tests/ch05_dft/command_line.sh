#!/bin/sh
# Chapter 5 from the command line.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"

# floats FILE TEXT: the file's float32 values, to three decimals.
floats() {
    found=$(od -An -v -tf4 "$1" | awk '{ for (i = 1; i <= NF; i++) print sprintf("%.3f", $i) + 0 }' |
        sed 's/^-0$/0/' | xargs)
    check "$1 holds '$found', expected '$2'" test "$found" = "$2"
}

echo 'P2 4 2 255  1 2 3 4  1 2 3 4' >ramps.pgm
hosts 0 ''
check "the example has 48 x 64 / 2 in bin 2" grep -q '^X.2. = 1536.00' stdout
echo 'P2 3 2 1000  0 1000 7  300 2 999' >deep.pgm
seq 100 159 | tr '\n' @ >points.c64 # three digits and @ are a float between 2 and 3
for input in ramps.pgm deep.pgm 'points.c64 30' 'points.c64 2x3x5'; do
    # shellcheck disable=SC2086 # a raw file has its shape
    hosts 0 '' $input
done
hosts 1 'not a PGM' points.c64
hosts 1 'has 240 bytes.* 248' points.c64 31
for shape in 0 2x 2,15 1x2x3x5 65537 65536x65536; do
    hosts 1 'expected a shape' points.c64 $shape
done
printf '\0\0\0\0\0\0\300\177' >nan.c64
hosts 1 'not finite' nan.c64 1
host_catches dft_1_original.cl 's/-2 \* M_PI_F/2 * M_PI_F/'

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
ends 0 '' dft spectrum volume.pgm spectrum.pgm # 3.46, 15 and 3.46 in the middle column, and one 3
printf 'P5\n2 1\n255\n\0\212P5\n2 1\n255\n\200\377P5\n2 1\n255\n\0\212' >expected.pgm
check "a volume's spectrum is a volume" cmp -s expected.pgm spectrum.pgm
echo 'P2 3 1 255  0 0 0' >black.pgm
ends 0 '' dft spectrum black.pgm spectrum.pgm
holds spectrum.pgm '0 0 0'
echo 'P2 3 3 255  7 7 7  7 7 7  7 7 7' >flat.pgm
ends 0 '' dft spectrum flat.pgm spectrum.pgm
holds spectrum.pgm '0 0 0 0 255 0 0 0 0'

echo 'P2 4 1 255  150 100 50 100' >wave.pgm # a quarter of a cycle a pixel, so its gain is exp(-1/2)
for variant in reference original rowwise fast; do
    ends 0 '' dft lowpass --cutoff 0.25 --border wrap --variant $variant wave.pgm out.pgm
    holds out.pgm '130 100 70 100'
    ends 0 '' dft highpass --cutoff 0.25 --border wrap --variant $variant wave.pgm out.pgm
    holds out.pgm '148 128 108 128'
done
echo 'P2 4 1 255  255 0 0 0' >dot.pgm
ends 0 '' dft highpass --cutoff 1e-300 dot.pgm dot.pgm # removes only the mean, and overwrites
holds dot.pgm '255 64 64 64'
echo 'P2 1 4 1000  0 1000 1000 1000' >deep.pgm
ends 0 '' dft highpass --cutoff 0.001 deep.pgm out.pgm
holds out.pgm '0 0 2 238 2 238 2 238'
check "a filter keeps the maxval" test "$(head -n 3 out.pgm | xargs)" = 'P5 1 4 1000'
printf 'P2 1 1 255  %s\n' 150 100 50 100 >column.pgm
ends 0 '' dft lowpass --cutoff 0.25 --border wrap column.pgm out.pgm
printf 'P5\n1 1\n255\n%b' '\0202' '\0144' '\0106' '\0144' >expected.pgm
check "a filter works across a volume's images" cmp -s expected.pgm out.pgm

# steps WIDTH HEIGHT MAXVAL MIRRORED: a bright corner and a chequered one. With 1 for MIRRORED, the
# image has its mirror images beside and below it, so that wrapping it gives the exact result.
steps() {
    awk -v w="$1" -v h="$2" -v most="$3" -v n=$((1 + $4)) 'BEGIN { print "P2", n * w, n * h, most
        for (j = 0; j < n * h; j++) for (i = 0; i < n * w; i++) {
            x = i < w ? i : 2 * w - 1 - i; y = j < h ? j : 2 * h - 1 - j
            print (x < 9 && y < 4 || x > w / 2 && (x + y) % 2 ? most : 0) } }'
}
levels() { # FILE PIXELS BYTES: its pixels, one a line
    tail -c $(($2 * $3)) "$1" | od -An -v -tu1 | xargs -n "$3" 2>/dev/null | awk '{ print $NF + (NF - 1) * 256 * $1 }'
}
cases='255:0.05 65535:0.4'
is_exhaustive && cases="$cases 255:0.35 255:0.002 65535:0.02 65535:0.12"
for case in $cases; do
    maxval=${case%:*} bytes=$((1 + (${case%:*} > 255)))
    steps 161 5 "$maxval" 0 >steps.pgm && steps 161 5 "$maxval" 1 >mirrored.pgm
    ends 0 '' dft lowpass --cutoff "${case#*:}" steps.pgm out.pgm
    dft lowpass --cutoff "${case#*:}" --border wrap --variant reference mirrored.pgm exact.pgm
    levels out.pgm 805 $bytes >found
    levels exact.pgm 3220 $bytes | awk 'NR <= 1610 && (NR - 1) % 322 < 161' | paste - found >pairs
    # shellcheck disable=SC2016 # for awk
    check "$case: the border is mirrored" awk 'NF != 2 || ($1 - $2) ^ 2 > 1 { bad = 1 } END { exit bad || NR != 805 }' pairs
done
for size in '24 3' '21 4'; do # the device's picture, with and without packing
    steps "${size% *}" "${size#* }" 255 0 >steps.pgm
    dft spectrum --variant reference steps.pgm exact.pgm
    ends 0 '' dft spectrum steps.pgm out.pgm
    check "the spectrum of $size is the reference's" cmp -s exact.pgm out.pgm
done
ends 2 'mirror|wrap' dft lowpass --cutoff 0.1 --border zero wave.pgm out.pgm
ends 2 'cutoff is needed' dft lowpass wave.pgm out.pgm
for cutoff in 0 -0.1 30 nan inf 0,1 0.1x; do
    ends 2 'cycles a pixel' dft highpass --cutoff $cutoff wave.pgm out.pgm
done
ends 2 'does not apply' dft spectrum --cutoff 0.1 wave.pgm out.pgm
ends 2 'does not apply' dft lowpass --cutoff 0.1 --shape 4 ramp.f32 out.pgm
rm out.pgm

# A student's kernel for one step, with the shared kernels of Bluestein's method and the gains.
echo '#include "dft_3_stockham.cl"' >mine.cl
ends 0 '' dft lowpass --cutoff 0.1 --variant stockham --kernel mine.cl flat.pgm flat.pgm
holds flat.pgm '7 7 7 7 7 7 7 7 7'

# The sums overflow on the way, but the results fit. The bytes v and | make floats of 1.25e33 and
# 5.24e36. The inverse of a constant is that constant in the first point.
lengths=4096 variants='reference stockham'
is_exhaustive && lengths='4093 4096' variants='reference table stockham fast'
for byte in v '|'; do
    for length in $lengths; do
        head -c $((8 * length)) /dev/zero | tr '\0' "$byte" >large.c64
        for variant in $variants; do
            ends 0 '' dft inverse --shape "$length" --variant "$variant" large.c64 back.c64
            ratio=$({ od -An -N4 -tf4 large.c64 && od -An -N4 -tf4 back.c64; } | xargs |
                awk '{ printf "%.3f", $2 / $1 }')
            check "$variant's inverse of $length large values is $ratio of the right one" \
                test "$ratio" = 1.000
        done
    done
done

cp out.c64 before.c64
printf '\377\377\177\177\377\377\177\177' >huge.f32 # twice the largest float
ends 1 'overflow' dft forward --shape 2 --real huge.f32 out.c64
ends 1 'has 16 bytes.* 20' dft forward --shape 5 --real ramp.f32 out.c64
ends 1 'has 16 bytes.* 24' dft forward --shape 3 ramp.f32 out.c64
ends 1 'has 16 bytes.* 8' sh -c 'cat ramp.f32 | dft forward --shape 1 - out.c64'
ends 1 'is the input' dft inverse --shape 6 out.c64 out.c64
ends 1 '--shape' dft inverse bins.c64 out.c64
printf '\0\0\300\177' >nan.f32
ends 1 'not finite' dft forward --shape 1 --real nan.f32 out.c64
printf '\223NUMPY\1\0v\0{}    ' >points.npy
printf 'RIFF\10\0\0\0WAVEdata' >points.wav
printf 'volts\n1.5\n-2.25\n' >points.txt
for case in npy:NumPy wav:WAV txt:text; do
    ends 1 "is .*${case#*:}" dft forward --shape 2 "points.${case%:*}" out.c64
    ends 1 "is .*${case#*:}" sh -c "cat points.${case%:*} | dft forward --shape 3 --real - out.c64"
done
cat volume.pgm ramps.pgm >mixed.pgm
ends 1 'image 4' dft forward mixed.pgm out.c64
echo 'P5 32768 32768 255' >huge.pgm && sparse huge.pgm $((1025 << 20))
capped 1 'limit of 268435456' dft forward huge.pgm out.c64
# A volume's size shows before its first pixel, which is above maxval, is read.
printf 'P5 16384 16384 100\nx' >huge.pgm
sparse huge.pgm $((19 + (1 << 28)))
echo 'P5 16384 16384 100' >>huge.pgm && sparse huge.pgm $((2 * (19 + (1 << 28))))
capped 1 'limit of 268435456' dft forward huge.pgm out.c64
capped 1 'limit of 268435456' sh -c 'tr x "\0" <huge.pgm | dft forward - out.c64'
capped 1 'has 16 bytes' dft forward --shape 268435456 ramp.f32 out.c64
check "no failure touched the old output" cmp -s before.c64 out.c64
ends 2 'spectrum' dft forward ramps.pgm out.pgm
ends 2 'limit' dft forward --shape 65536x65536 ramp.f32 out.c64
ends 2 'at most 3' dft forward --shape 1x1x1x2 ramp.f32 out.c64
ends 2 'does not apply' dft inverse --shape 4 --real ramp.f32 out.c64
ends 2 '--shape' dft forward --real ramp.f32 out.c64
finish
