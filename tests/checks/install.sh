#!/bin/sh
# `make dist`, `install` and `uninstall`, from the archive and from a clone, in folders with spaces.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"
unset MAKEFLAGS MFLAGS DATA BUILD CFLAGS
top=$TESTS/..
echo 'P2 4 4 255  0 0 0 0  0 16 0 0  0 0 0 0  0 0 0 255' >dot.pgm
printf '\11\1\10\1\1\11' >cube.raw

# works FOLDER: the six programs there, each on a device.
works() {
    ends 0 '' "$1/filters" gauss dot.pgm out.pgm
    holds out.pgm '0 0 48 143'
    ends 0 '' "$1/histogram" equalize dot.pgm out.pgm
    holds out.pgm '127 0 0 0 0 0 0 0 0 0 255'
    prints 'dimension 1.00000 r2 1.00000 foreground light 2 point 2 2 point 4 1' \
        "$1/fractal" box --threshold 1 --sizes 2,4 dot.pgm
    echo 3 1 2 >list.txt
    prints 2 "$1/kth" --median list.txt
    ends 0 '' "$1/dft" lowpass --cutoff 0.001 dot.pgm out.pgm
    holds out.pgm '17 17 17 17'
    ends 0 '' "$1/hyperspectral" amee --shape 1x3x2 --type u8 --interleave bip cube.raw out.pgm
    holds out.pgm '0 0 255'
}

ends 0 '' make -C "$top" dist BUILD="$PWD/archives"
mkdir 'from the archive'
ends 0 '' tar -xzf archives/opencl-labs-*.tar.gz -C 'from the archive' --strip-components 1
if [ -e "$top/.git" ]; then
    git -C "$top" ls-files | while read -r file; do
        [ -f "from the archive/$file" ] || echo "$file"
    done >stderr
    check "the archive lacks no file of the repository" test ! -s stderr
    ends 0 '' git clone "$top" 'from a clone'
else
    echo "  This is no git repository, so a copy stands in for the clone."
    cp -R 'from the archive' 'from a clone'
fi

echo '// worked on' >>'from the archive/ch01_filters/lab/host.c'
ends 0 'warning: .*lab/host.c has been worked on' make -C 'from the archive/ch01_filters' dist

# The compiler is a script that notes its arguments.
# shellcheck disable=SC2016 # for that script
printf '#!/bin/sh\necho "$*" >>"%s/calls"\nexec %s "$@"\n' "$PWD" "${CC:-cc}" >compiler
chmod +x compiler
ends 0 '' make -j 2 -C 'from the archive' CC="$PWD/compiler" CFLAGS="-O1 -DWORDS='a b'" LDFLAGS=-Wl,-O1
check "CC compiles with CFLAGS" grep -q -e '-O1 -DWORDS=a b .* -c tool/main.c' calls
check "CC links with LDFLAGS" grep -q -e '-Wl,-O1 .* -o ../build/kth ' calls
cp 'from the archive/build/kth' built
stage="$PWD/a stage" prefix="/opt/it's ours"
ends 0 '' make -C 'from the archive' install DESTDIR="$stage" PREFIX="$prefix"
check "install takes the programs as they were built" cmp -s built "$stage$prefix/bin/kth"
check "it installs six files" test "$(find "$stage" -type f | wc -l)" -eq 6
rm -r 'from the archive'
works "$stage$prefix/bin"

ends 0 '' make -j 2 -C 'from a clone' install PREFIX="$PWD/my home"
: >"$stage$prefix/bin/another"
ends 0 '' make -C 'from a clone' uninstall DESTDIR="$stage" PREFIX="$prefix"
check "uninstall removes ours alone" test "$(find "$stage" -type f)" = "$stage$prefix/bin/another"
rm -rf 'from a clone'
works 'my home/bin'
finish
