#!/bin/sh
# What the checker says of each kind of fault, exercises that were set, --group and `make tune`.
# shellcheck source=tests/lib/checker.sh
. "$TESTS/lib/checker.sh"
chapter=top/ch01_filters
unset DATA
export OCLGRIND=no-such-program

# from STEP FILE SCRIPT: a step's kernel with a sed script's changes.
from() {
    { echo "// replaces: $1" && cat "$chapter/kernels/${1% *}"_[0-9]*_"${1#* }.cl"; } >"$2"
    edit "$2" "$3"
}

from 'gauss tiled' early.cl 's/^    barrier(/    if (get_global_id(0) >= width) return;\
&/'
from 'gauss original' border.cl 's/right = min(x + 1, width - 1)/right = x + 1/'
says 1 KERNEL=border.cl 'wrong result' '^  input' '^  expected' '^  found, with a \*' '0: *\*[0-9]'
says 1 'KERNEL=early.cl + OCLGRIND=oclgrind' '^FAILED: barrier not reached by all' 'return before it'
says 1 'KERNEL=border.cl + OCLGRIND=oclgrind' 'line [0-9]* .* of border.cl'
check "the diagnosis comes first" test -n "$(sed -n '3{/reads outside an array/p;}' stdout)"
# Oclgrind 21.10 gets this clamp() wrong.
from 'gauss original' clamp.cl 's|(sum + 8) / 16|clamp((int4)(sum + 8) / 16, 0, 65535).w|'
says 0 'KERNEL=clamp.cl + OCLGRIND=oclgrind' '^PASSED'

from 'bitplane original' spoils.cl 's/global const pixel \*in/global pixel *in/; s/^}/    if (x < width \&\& y < height) in[y * width + x] ^= 1;\
}/'
says 1 KERNEL=spoils.cl '^FAILED: writes to its input'
from 'gauss original' demands.cl 's/^kernel void/kernel __attribute__((reqd_work_group_size(4, 2, 1))) void/'
says 1 KERNEL=demands.cl '^FAILED: wrong work-group size' 'demands work-groups of 4 x 2 x 1'

# Line ends of CR alone, and a name above the line that names the step.
from 'bitplane original' plain.cl '1s|^|// Name: A. Student\
\
|'
tr '\n' '\r' <plain.cl >mac.cl
says 0 KERNEL=mac.cl 'replaces bitplane original' '^PASSED'
printf '// replaces: gauss2 tiled\n' >digit.cl
says 1 KERNEL=digit.cl "names 'gauss2 tiled'"
: >gauss3x3_2_tiled.cl
says 1 KERNEL=gauss3x3_2_tiled.cl 'not a kernel for a step'

# A header beside a kernel is used, although the chapter has one of that name.
mkdir own && cp plain.cl own && echo '#error my own' >own/pixel.h
says 1 KERNEL=own/plain.cl 'does not build' 'pixel.h:1:.*my own'

# An exercise that was set earns points, and another exercise's kernel earns none.
read -r _ _ set_step <"$chapter/exercises/3_speed.cl"
mkdir in
from "$set_step" in/a.cl '2s/$/ Mine./'
from "$set_step" in/b.cl 's/maxval/white/g'
cp plain.cl in/easy.cl
ends 0 '' env EXERCISE=3 OCLGRIND=oclgrind DIR=in GRADES=grades.csv checker grade build "$chapter"
cp grades.csv stderr
for row in '^file,.*,same_as,points,model_ms,simulator$' '^"./a.cl",.*,passed,.*,"./b.cl",100,[0-9.]*,Oclgrind [0-9]' '^"./b.cl",.*,passed,.*,"./a.cl",100,[0-9.]*,Oclgrind [0-9]' \
    '^"./easy.cl",.*,another exercise,.*,0,,'; do
    check "the CSV has the row $row" grep -q -e "$row" grades.csv
done
ends 1 'EXERCISE=9' env EXERCISE=9 KERNEL=plain.cl checker check build "$chapter"

# This kernel's pixel is the shape of its work-group.
cat >shape.cl <<'END'
kernel void gauss(global const uchar *in, global uchar *out, uint width, uint height) {
    if (get_global_id(0) + get_global_id(1) == 0) *out = 10 * get_local_size(0) + get_local_size(1);
}
END
echo 'P2 1 1 255 7' >one.pgm
for variant in original tiled; do
    ends 0 '' filters gauss one.pgm out.pgm --variant $variant --kernel shape.cl --group 5x3
    holds out.pgm 53
done
ends 1 'at most [0-9]* work-items' filters gauss one.pgm out.pgm --variant tiled --group 65536x65536
ends 2 'power of 2' histogram count one.pgm --variant local --group 24
ends 2 'width alone' histogram count one.pgm --variant local --group 8x8
ends 2 'fixes the size' histogram count one.pgm --variant private --group 8

ends 0 '' env STEP='bitplane words' checker tune build "$chapter"
cp stdout stderr
check "tune has a row for each size" test "$(grep -Ec '^  [0-9]+x[0-9]+ +[0-9.]+ +[0-9.]+$' stdout)" -ge 20
check "tune checks the quickest size" grep -q '^The quickest is --group [0-9]*x[0-9]*, which passes all' stdout

chapter=top/ch02_histogram
ends 1 'fixes the size' env STEP='histogram private' checker tune build "$chapter"
from 'histogram local' greedy.cl 's/^#define SLICE .*/#define SLICE LEVELS/'
says 1 KERNEL=greedy.cl '^FAILED: too much local memory'

chapter=top/ch05_dft
from 'dft original' nan.cl 's/freqOut\[i\] = Xk \* scale/freqOut[i] = i == 1 ? NAN : Xk * scale/'
says 1 KERNEL=nan.cl 'expected .*, found .*nan'
# It is right only with its usual work-groups, so the table must show the others as failed.
from 'dft original' usual.cl 's/if (i >= points)/if (i >= points || get_local_size(0) == 4)/'
ends 1 '' env KERNEL=usual.cl checker tune build "$chapter"
check "tune checks each size" grep -q '^  4 *FAILED: wrong result' stdout
finish
