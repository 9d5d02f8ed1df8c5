#!/bin/sh
# The sources build without warnings for other systems. Those systems have no OpenCL here, so its
# calls stay unresolved, and what can run is the reference.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"
ln -s "$TESTS/.." top
unset CPPFLAGS LDFLAGS LDLIBS
mkdir headers && ln -s /usr/include/CL headers/CL && ln -s CL headers/OpenCL

# build NAME SETTING...: all programs and tests, into the folder NAME.
build() {
    name=$1
    shift
    ends 0 '' make -C top programs BUILD="$PWD/$name" HAS_SIMULATOR= CFLAGS='-O1 -Werror' CPPFLAGS="-isystem $PWD/headers" "$@"
}

generate=$BUILD/ch01_filters/generate
"$generate" scene in.pgm 70 36 && "$generate" numbers in.i32 40000 && "$generate" cube in.img 12 16
"$generate" scene wide.pgm 400 9

# agrees NAME: its references print what ours do.
agrees() {
    while read -r command; do
        # shellcheck disable=SC2086 # a command is several words
        ends 0 '' $command --variant reference && mv stdout expected && ends 0 '' "$1"/$command --variant reference
        check "$1/$command gives the same bytes" cmp -s expected stdout
    done <<'END'
filters sobel in.pgm -
histogram equalize in.pgm -
fractal mass-radius --foreground light --threshold 128 in.pgm
fractal cluster --foreground light --threshold 128 --seeds 3 in.pgm
fractal sliding --foreground light --threshold 128 wide.pgm
kth --raw i32 --median in.i32
dft lowpass --cutoff 0.001 in.pgm -
hyperspectral ppi --iterations 20 --seed 4294967295 --endmembers 3 in.img out.hdr
hyperspectral unmix --iterations 20 --endmembers 4 in.img out.hdr
END
}

unresolved=OPENCL_LIBRARY=-Wl,--unresolved-symbols=ignore-all
build musl CC=musl-gcc LDFLAGS=-static "$unresolved"
build i686 CC=i686-linux-gnu-gcc LDFLAGS=-static "$unresolved"
for name in musl i686; do
    agrees $name
done
printf '1\n7\n5\n' | iconv -f UTF-8 -t UTF-16 >utf16.txt
prints 5 musl/kth --variant reference --median utf16.txt
ends 2 'limit' i686/dft forward --shape 65536x65536 in.i32 out.c64
{ echo P5 4096 4100 255 && head -c $((4096 * 4100)) /dev/zero; } >black.pgm # its bar overflows 32 bits
ends 0 '' histogram count --variant reference --plot expected.pgm black.pgm
ends 0 '' i686/histogram count --variant reference --plot found.pgm black.pgm
check "a 32-bit host draws the same bar" cmp -s expected.pgm found.pgm

# Zig's compiler brings the headers of macOS, but neither Apple's OpenCL nor its iconv library.
if [ -n "${ZIG:-}" ]; then
    unresolved=-Wl,-undefined,dynamic_lookup
    build macos SYSTEM=Darwin CC="$ZIG cc -target aarch64-macos" OPENCL_LIBRARY=$unresolved LIBRARIES=$unresolved
else
    echo "  ZIG is not set, so THE HEADERS OF MACOS ARE NOT TRIED."
fi
finish
