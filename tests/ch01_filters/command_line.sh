#!/bin/sh
# Chapter 1 from the command line, and with it the handling of image files that all chapters share.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"

echo 'P2 3 3 255  0 0 0  0 16 0  0 0 0' >dot.pgm
shared_flags filters gauss dot.pgm -
if is_exhaustive; then
    shared_flags filters sobel dot.pgm -
    shared_flags filters bitplane --bit 4 dot.pgm -
fi

ends 0 '' filters gauss dot.pgm soft.pgm
printf 'P5\n3 3\n255\n\1\2\1\2\4\2\1\2\1' >expected
check "gauss writes this P5 file" cmp -s expected soft.pgm
ends 0 '' filters --variant=original sobel dot.pgm edges.pgm
holds edges.pgm '23 32 23 32 0 32 23 32 23'
echo 'P2 2 1 4095  4095 3' >deep.pgm
ends 0 '' filters gauss deep.pgm soft.pgm
holds soft.pgm '52 48 57 53 10 12 0 4 2' # "4095", then 3072 and 1026 with the high byte first
ends 0 '' filters bitplane --bit 11 deep.pgm top.pgm
holds top.pgm '15 255 0 0'
ends 1 'no bit 12' filters bitplane --bit 12 deep.pgm top.pgm
ends 2 'needs --bit' filters bitplane deep.pgm top.pgm
ends 2 'does not apply' filters gauss --bit 1 deep.pgm top.pgm

# A student's kernel takes the place of the step's own.
cat >invert.cl <<'END'
#include "pixel.h"
kernel void gauss(global const pixel *in, global pixel *out, uint width, uint height) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height)
        out[y * width + x] = ~in[y * width + x];
}
END
ends 0 '' filters gauss --variant original --kernel invert.cl dot.pgm out.pgm
holds out.pgm '255 239 255 255 255 255'
echo 'nonsense' >>invert.cl
ends 1 'invert.cl:7' filters gauss --variant original --kernel invert.cl dot.pgm out.pgm

# host.c
ends 1 'kernels/' "$BUILD/$CHAPTER/host"
for image in '' dot.pgm deep.pgm; do
    hosts 0 '' $image
done
hosts 1 'invert.cl: .*not a PGM' invert.cl
hosts 1 'one PGM file' dot.pgm deep.pgm
host_catches gauss_1_original.cl 's/sum + 8/sum + 24/' dot.pgm
! is_exhaustive || host_catches sobel_1_original.cl 's/2 \* row\[left/row[left/'

# first.c, and a student's own program on common, each with the line that its text gives.
cp "$TESTS/../ch01_filters/first.c" .
opencl=-lOpenCL
[ "$(uname -s)" != Darwin ] || opencl='-framework OpenCL'
# shellcheck disable=SC2016 # for the inner shell
ends 0 '' sh -c "$(sed -n 's|^//   cc \(.*\) && .*|${CC:-cc} $CPPFLAGS $LDFLAGS \1|p' first.c | sed "s/-lOpenCL/$opencl/")"
ends 0 '' env POCL_CACHE_DIR="$PWD/cache" ./first
found=$(sed 1d stdout | xargs)
check "first.c printed '$found'" test "$found" = \
    '0 0 0 0 0 0 0 0 0 10 20 10 0 0 0 0 0 20 40 20 0 0 0 0 0 10 20 10 0 0 10 30 0 0 0 0 0 0 30 90'
ln -s "$TESTS/../common" common
sed -n '/^    #include "device.h"/,/^    }/s/^    //p' common/README.md >mine.c
# shellcheck disable=SC2016
sed -n 's|^    cc \(.*\)|${CC:-cc} $CPPFLAGS $LDFLAGS \1|p' common/README.md | sed "s/-lOpenCL/$opencl/" >build.sh
echo 'kernel void invert(global uchar *p) { p[get_global_id(0)] ^= 255; }' >mine.cl
if is_exhaustive; then
    ends 0 '' sh build.sh
    ends 0 '' env POCL_CACHE_DIR="$PWD/cache" ./mine dot.pgm out.pgm
    holds out.pgm '255 239 255 255 255 255'
fi

# Pipes, links, and writing over the input.
# shellcheck disable=SC2002 # it must be a pipe
cat dot.pgm | filters gauss - - >piped.pgm
check "a pipe gives the same image" cmp -s expected piped.pgm
cp dot.pgm same.pgm && chmod 640 same.pgm && ln -s same.pgm link.pgm
ends 0 '' filters gauss link.pgm link.pgm
check "an image may replace its input, through a link" cmp -s expected same.pgm
check "the link and the mode stay" test -L link.pgm -a -n "$(find same.pgm -perm 640)"

(umask 027 && filters gauss dot.pgm new.pgm)
check "a new file follows the umask" test -n "$(find new.pgm -perm 640)"

mkdir far && ln -s ../near.pgm far/link.pgm && ln -s far/link.pgm dangling.pgm
ends 0 '' filters gauss dot.pgm dangling.pgm
check "a dangling link is written through" cmp -s expected near.pgm
check "the dangling links stay" test -L dangling.pgm -a -L far/link.pgm

# Root may give a file to anyone, and the others to any group of their own.
owner=$(id -u) group=$(id -G | awk '{ print $NF }')
[ "$owner" != 0 ] || owner=1234 group=4321
chown "$owner:$group" near.pgm
ends 0 '' filters gauss dot.pgm near.pgm
check "the owner and the group stay" test -n "$(find near.pgm -user "$owner" -group "$group")"

{ echo before && cat expected && echo after; } >whole.log
for out in '/dev/fd/3 3' '/dev/stderr 2' '/dev/stdout 1'; do
    echo before >run.log
    sh -c "{ filters gauss dot.pgm ${out% *}; echo after >&${out#* }; } ${out#* }>>run.log"
    check "${out% *} is appended to its log" cmp -s whole.log run.log
done
ends 0 '' sh -c 'filters gauss dot.pgm closed.pgm <&- >&- 2>&-'
check "closed streams do not matter to files" cmp -s expected closed.pgm
ends 1 'cannot write' sh -c 'filters gauss dot.pgm - >&-'

ends 2 'PGM image.*pnmtopng' filters gauss dot.pgm "it's \$5.png"
check "no such file is made" test ! -e "it's \$5.png"
eval "set -- $(sed -n 's/.*out.pgm > //p' stderr)"
check "the command quotes the name" test "$*" = "it's \$5.png"
ends 2 'pnmtojpeg' filters gauss dot.pgm OUT.JPG
ends 0 '' filters gauss dot.pgm out.pnm
check "a fitting name gets no notice" test ! -s stderr

# Nothing can be made below a plain file, even by root.
if is_exhaustive; then
    mkdir spare
    for setting in HOME XDG_CACHE_HOME POCL_CACHE_DIR; do
        ends 0 '' env -u XDG_CACHE_HOME -u POCL_CACHE_DIR TMPDIR="$PWD/spare" "$setting=$PWD/dot.pgm/x" filters gauss dot.pgm -
        check "an unwritable $setting gives the same image" cmp -s expected stdout
    done
    chmod 777 spare/opencl-labs-cache-*
    env TMPDIR="$PWD/spare" POCL_CACHE_DIR="$PWD/dot.pgm/x" filters gauss dot.pgm - >stdout 2>stderr
    check "a spare cache that others can write is not used" grep -q 'cannot keep its kernels' stderr
fi

# Bad input names its cause, and the old output stays whole.
refuses() {
    printf '%b' "$2" >bad.pgm
    ends 1 "bad.pgm: .*$1" filters gauss bad.pgm same.pgm
}
refuses 'empty' ''
refuses 'not a PGM' 'hello'
refuses 'pngtopnm -mix -background white' '\0211PNG\r\n'
refuses 'jpegtopnm' '\0377\0330\0377'
refuses 'tifftopnm' 'II*'
refuses 'width' 'P5 0 1 255 x'
refuses 'height' 'P5 1 -1 255 x'
refuses 'maxval' 'P5 1 1 65536 xx'
refuses 'cut short' 'P5 4 4 255 abc'
refuses 'cut short' 'P2 2 2 255 100 100 100'
refuses 'cut short' 'P5 40000 40000 255 abc'
refuses 'limit' 'P5 65536 65536 255 abc'
refuses 'pixel' 'P2 1 1 15 16'
refuses 'pixel' 'P5 1 1 15 x'
refuses 'pixel' 'P2 2 1 15 1.5 2'
refuses 'pixel' 'P1 2 1 02'
refuses 'more follows the pixels' 'P5 2 1 255 abcd'
refuses 'saved as text' 'P5\r\n4 1\r\n255\r\n\r\n\r\n\r\nA'
echo 'P5 65536 32768 255' >huge.pgm && sparse huge.pgm $((2049 << 20))
capped 1 'limit of 2147483647' filters gauss huge.pgm same.pgm
echo 'P6 46000 46000 65535' >huge.pgm && sparse huge.pgm $((2049 << 20))
capped 1 'cut short' filters gauss huge.pgm same.pgm
printf 'P5 #' >huge.pgm && sparse huge.pgm $((8192 << 20))
capped 1 'header is past the limit' filters gauss huge.pgm same.pgm
endless() { # PATTERN START REPEATED
    ends 1 "$1" sh -c "{ printf '$2'; yes '$3'; } 2>/dev/null | filters gauss - same.pgm"
}
if is_exhaustive; then
    endless 'too many bytes follow' 'P5\r\n2 1\r\n255\r\n' 'many pixels'
    endless 'too many bytes follow' 'P2 2#a\n1 255' ' 7 7 7 7 7 7'
fi
endless 'past the limit' 'P2 2 1 255 7' ' '
endless 'past the limit' 'P5 2 1 255 ab' '# a comment'
ends 1 'missing.pgm' filters gauss missing.pgm same.pgm
ends 1 'folder' filters gauss . same.pgm
ends 1 'no device' filters gauss dot.pgm same.pgm --device no-such-device
ends 1 'cannot write' filters gauss dot.pgm nowhere/out.pgm
ends 1 'cannot write' sh -c 'filters gauss dot.pgm /dev/fd/3 3<dot.pgm'
ends 1 'cannot write' sh -c 'filters gauss dot.pgm /dev/fd/9 9>&-'
ln -s loop.pgm loop.pgm
ends 1 'cannot write' filters gauss dot.pgm loop.pgm
mkdir locked && chmod 555 locked
[ "$(id -u)" != 0 ] || { rmdir locked && ln -s /proc locked; } # root may write in any plain folder
ends 1 'cannot write' filters gauss dot.pgm locked/out.pgm
{ echo 'P5 100 100 255' && head -c 10000 /dev/zero; } >large.pgm
ends 1 'cannot write' sh -c 'ulimit -f 4; filters gauss --variant reference large.pgm same.pgm'
check "no failure touched the old output" cmp -s expected same.pgm

# Streaming. Each image has several strips, and the first is large enough for `fast` to stream it.
awk 'BEGIN { for (i = 0; i < 99991; i++) printf "%c", 48 + int(rand() * 75) }' >noise
image() { # HEADER BYTES
    echo "$1"
    while cat noise; do :; done 2>/dev/null | head -c "$2"
}
for format in 'P5 4099 4100 255:16805900' 'P5 1501 1700 65535:5103400' 'P6 1501 1700 127:7655100' 'P4 1501 3000:564000'; do
    image "${format%:*}" "${format#*:}" >big.pnm
    ends 0 '' filters sobel big.pnm whole.pgm --variant reference
    ends 0 '' filters sobel big.pnm - --variant streamed
    check "${format%:*} streams to stdout" cmp -s whole.pgm stdout
    ends 0 '' sh -c 'cat big.pnm | filters sobel - - --variant streamed | cat'
    check "${format%:*} streams from pipe to pipe" cmp -s whole.pgm stdout
    is_exhaustive || break
done
{ echo 'P2 1200 2000 9' && yes '1 9 0 0 4 2 7 7' | head -n 300000; } >big.pnm
filters gauss big.pnm whole.pgm --variant reference
ends 0 '^row,stage,start_ms,end_ms$' filters gauss big.pnm big.pnm --variant streamed --trace
check "a plain image streams over itself" cmp -s whole.pgm big.pnm
check "--trace starts each strip with its reading" test "$(grep -c ',read,' stderr)" -ge 2
check "--trace has five stages a strip" test "$(lines stderr)" = $((1 + 5 * $(grep -c ',read,' stderr)))
ends 2 'needs --variant streamed' filters gauss dot.pgm - --trace

image 'P5 4099 4100 254' 16805900 >big.pnm
ends 0 '^variant streamed$' filters gauss big.pnm out.pgm --time --profile
check "--profile counts each strip's launch" grep -Eq '^kernel gauss ([5-9]|[1-9][0-9])' stderr
ends 0 '^variant [wl][a-z]*s$' filters gauss big.pnm whole.pgm --time --repeat 1
check "fast gives the same bytes either way" cmp -s whole.pgm out.pgm
ends 1 'cannot write.*large' sh -c 'ulimit -f 9000; filters gauss big.pnm same.pgm'
head -c 16000000 big.pnm >short.pgm
{ cat short.pgm && printf '\377' && tail -c 805916 big.pnm; } >spoilt.pgm
for out in same.pgm -; do
    ends 1 'cut short' sh -c "cat short.pgm | filters gauss - $out"
    check "a short pipe sends nothing on" test ! -s stdout
    ends 1 'above the header' filters gauss spoilt.pgm $out
    check "a late bad pixel sends nothing on" test ! -s stdout
done
echo 'P5 2 1 255 abcd' >long.pgm
ends 1 'more follows' filters gauss long.pgm - --variant streamed
check "bytes that are left over send nothing on" test ! -s stdout
ends 1 'nowhere/.*TMPDIR' env TMPDIR=nowhere filters gauss dot.pgm - --variant streamed
mkfifo slow.pgm
(trap '' HUP && exec filters gauss slow.pgm calm.pgm --variant streamed) &
{ head -c 9000000 big.pnm && kill -HUP $! && tail -c +9000001 big.pnm; } >slow.pgm
check "a hang-up that was ignored stays so" wait $!
check "no failed stream touched the old output" cmp -s expected same.pgm

ends 2 'unknown command' filters blur dot.pgm out.pgm
printf 'P3 1 1 255 255 0 0' >red.ppm
ends 0 'colour' filters gauss red.ppm out.pgm
holds out.pgm 76
cat dot.pgm deep.pgm >two.pgm
ends 0 'several images' filters gauss two.pgm out.pgm
check "the first of two images is used" cmp -s expected out.pgm
finish
