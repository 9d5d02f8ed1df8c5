#!/bin/sh
# `make check` and `make grade` on chapter 1, with each kind of fault that they must tell apart.
# shellcheck source=tests/lib/checker.sh
. "$TESTS/lib/checker.sh"
chapter=top/ch01_filters
unset DATA

# kernel FILE BODY: a bit plane for `original`. BODY is line 7, and may use i and `value`.
kernel() {
    cat >"$1" <<END
// replaces: bitplane original
#include "pixel.h"
kernel void bitplane(global const pixel *in, global pixel *out, uint width, uint height,
                     uint maxval, uint bit) {
    size_t x = get_global_id(0), y = get_global_id(1), i = y * width + x;
    if (x < width && y < height) { pixel value = in[i] >> bit & 1 ? maxval : 0;
        $2
    }
}
END
}

export OCLGRIND=no-such-program
kernel right.cl 'out[i] = value;'
says 0 KERNEL=right.cl '^PASSED' 'did not look for races' 'Yours takes .* ms, and the solution .* ms'

# The first case to fail is 16 x 4 with 8 bits, but a later one is smaller.
kernel "it's wrong.cl" 'out[i] = value + (x == 1 && y == 1 && (maxval > 255 || width > 2));'
says 1 "KERNEL=it's wrong.cl" 'wrong result' 'random 2 x 2, maxval 65535' 'at x 1, y 1: expected [0-9]*, found'
grep '^  at x' stdout >first
number=$(sed -n 's/^  make check KERNEL=.* CASE=\([0-9]*\).*/\1/p' stdout)
sed -n "s|^  $BUILD/||p" stdout >commands
ends 0 '' sh -e commands
check "the commands show the mismatch" \
    test -n "$(cmp "$BUILD"/ch01_filters/failed-expected.pgm "$BUILD"/ch01_filters/failed-found.pgm)"
export CASE="$number"
says 1 "KERNEL=it's wrong.cl" "$(cat first)"
kernel talks.cl 'out[i] = value; printf("pixel %d\n", (int)i);'
says 0 KERNEL=talks.cl '^pixel 3$' "PASSED case $number"
unset CASE
ends 1 'only [0-9]* cases' env CASE=99999 KERNEL=right.cl checker check "$BUILD" "$chapter"

kernel broken.cl 'out[i] = nonsense;'
says 1 KERNEL=broken.cl 'does not build' 'broken.cl:7:.*nonsense'
kernel empty.cl ''
says 1 KERNEL=empty.cl 'wrong result' '1 x 1'
kernel stale.cl 'if (value) out[i] = value;'
says 1 KERNEL=stale.cl 'wrong result' 'expected 0, found'
kernel past.cl 'out[i] = value; if (i + 1 == width * height) out[i + 1] = in[i + 1];'
says 1 KERNEL=past.cl 'writes outside a buffer' 'bytes 0 to 0, but byte 1 '
kernel before.cl 'out[i] = value; if (i == 0) out[-1] = 0;'
says 1 KERNEL=before.cl 'writes outside a buffer' 'byte -1 '
kernel crash.cl 'out[i + (height > 1 ? 1L << 46 : 0)] = value;'
says 1 KERNEL=crash.cl 'FAILED: crash' 'random 2 x 2'
kernel endless.cl 'for (;;) ((volatile global pixel *)out)[i] = value;'
export TIMEOUT=5
says 1 KERNEL=endless.cl 'FAILED: timeout' 'after 5 s'
unset TIMEOUT
sed 's/, uint bit)/)/; s/>> bit//' right.cl >arguments.cl
says 1 KERNEL=arguments.cl 'does not build' 'same arguments'
head -n 1 right.cl >nothing.cl
says 1 KERNEL=nothing.cl 'does not build' "no kernel named 'bitplane'"
sed 1d right.cl >nameless.cl
says 1 KERNEL=nameless.cl 'first line must be' 'gauss tiled'
sed '1s/original/best/' right.cl >unknown.cl
says 1 KERNEL=unknown.cl "names 'bitplane best'" 'bitplane words'
says 1 KERNEL=missing.cl 'missing.cl' 'No such file'
ends 1 'no device matches' env OPENCL_DEVICE=none KERNEL=right.cl checker check "$BUILD" "$chapter"

# Each item also writes its neighbour's pixel, and rightly, so only Oclgrind sees the race.
kernel race.cl '((volatile global pixel *)out)[i] = ~value; out[i] = value; if (x > 0) out[i - 1] = in[i - 1] >> bit & 1 ? maxval : 0;'
OCLGRIND=oclgrind
says 1 KERNEL=race.cl 'race or stray access' 'data race' 'line 7 .* of race.cl' 'oclgrind --data-races'
CASE=$(sed -n 's/^  make check KERNEL=.* CASE=\([0-9]*\).*/\1/p' stdout)
export CASE
says 1 KERNEL=race.cl 'data race'
unset CASE
says 0 KERNEL=right.cl 'Oclgrind found no race'
OCLGRIND=no-such-program

solution=$chapter/kernels/bitplane_1_original.cl
mkdir -p in/student
cp right.cl 'in/student/a "b", c.cl'
cp crash.cl 'in/=1+1;@x.cl'
cp broken.cl in/007
echo "A list of the class" >in/names.txt
mkfifo in/pipe.cl
: >in/.hidden
{ # as Windows saves it, with other comments and spacing
    printf '\357\273\277//Replaces:  bitplane original\n/* mine */\n'
    sed 's|^//.*||; s/ = /=/g; s/;$/ ; \/\/ note/' "$solution"
} | sed 's/$/\r/' >in/copy.cl
printf '// replaces: bitplane original\n#include "%s"\n' "${solution##*/}" >in/included.cl
ends 0 '3 of 6 files passed' env DIR=in GRADES=in/grades.csv checker grade "$BUILD" "$chapter"
check "what is no kernel is passed over" grep -q 'passing over in/names.txt' stderr
check "the CSV is also on stdout" cmp -s stdout in/grades.csv
cp stdout stderr
while read -r row; do
    check "the CSV has the row $row" grep -q -e "^$row" in/grades.csv
done <<'END'
file,replaces,result,copy_of,races,kernel_ms,solution_ms,detail,device$
"./007",bitplane original,does not build,,not checked,,,".*in/007:7
"./=1+1;'@x.cl",bitplane original,crash,,
"./copy.cl",bitplane original,passed,bitplane_1_original.cl,not checked,[0-9.]*,[0-9.]*,
"./included.cl",bitplane original,passed,bitplane_1_original.cl,
"./pipe.cl",,not a kernel for a step,
"./student/a ""b"", c.cl",bitplane original,passed,,
END
check "the CSV has a row a file" test "$(lines in/grades.csv)" = 7
ends 1 'cannot list' env DIR=nowhere GRADES=in/grades.csv checker grade "$BUILD" "$chapter"
ends 1 'no device matches' env OPENCL_DEVICE=none DIR=in GRADES=in/grades.csv checker grade "$BUILD" "$chapter"
check "a failed run leaves the old CSV" test "$(lines in/grades.csv)" = 7

# A broken compiler fails the solution too, so no kernel is blamed. PoCL alone can be broken so.
if filters --list-devices | head -n 1 | grep -Eq '	(pthread|cpu)-'; then
    ends 1 'machine is at fault' env POCL_EXTRA_BUILD_FLAGS=-Dmaxval=1 OPENCL_DEVICE=0 DIR=in \
        GRADES=in/grades.csv checker grade "$BUILD" "$chapter"
    check "a machine at fault leaves the old CSV" test "$(lines in/grades.csv)" = 7
else
    echo "  The first device is not PoCL's, so a machine at fault is not tested."
fi

mkdir one && cp right.cl one
for place in "top $BUILD" "$chapter $BUILD/ch01_filters"; do
    ends 0 "CSV: .*${place#* }/grades.csv" make -C "${place% *}" grade BUILD="$PWD/$BUILD" DIR="$PWD/one" -o programs -o test-programs
    check "make grade in ${place% *} writes into the build folder" grep -q right.cl "${place#* }/grades.csv"
    rm -f "${place#* }/grades.csv"
done

# The same through make, which must hand over a name as it is.
cp empty.cl "\$(a) b.cl"
ends 2 '' make -C "$chapter" check BUILD="$BUILD" KERNEL="$PWD/\$(a) b.cl"
check "make check reaches the file" grep -q 'wrong result' stdout
finish
