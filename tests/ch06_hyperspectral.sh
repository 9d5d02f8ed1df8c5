#!/bin/sh
# Chapter 6 from the command line, and its reading of ENVI files.
# shellcheck source=tests/check.sh
. "$TESTS/check.sh"

# Two lines of three pixels, with two bands. Pixel 4 points another way than the rest:
#   (9,1) (8,1) (7,1)
#   (9,2) (1,9) (8,2)
bip='9 1 8 1 7 1 9 2 1 9 8 2' bil='9 8 7 1 1 1 9 1 8 2 9 2' bsq='9 8 7 9 1 8 1 1 1 2 9 2'

# cube NAME VALUES BEFORE AFTER HEADER: each value is one byte, between the given padding.
cube() {
    # shellcheck disable=SC2059 # the format holds the bytes
    for value in $2; do printf "$3\\$(printf %o "$value")$4"; done >"$1.img"
    printf 'ENVI\nsamples = 3\nlines = 2\n%b\n' "$5" >"$1.hdr"
}

# votes IN TEXT [FLAGS]: the votes of all the pixels, with a window of 3.
votes() {
    in=$1 expected=$2
    shift 2
    rm -f votes.hdr votes.img
    ends 0 '' hyperspectral amee --window 3 "$@" "$in" votes.hdr
    found=$(od -An -v -tu4 votes.img | xargs)
    check "$in: the votes are '$found', expected '$expected'" test "$found" = "$expected"
}

plain='bands = 2\ndata type = 1\ninterleave = bip'
cube scene "$bip" '' '' "$plain\nmap info = {UTM, 1, 1,\n 500, 600, 30, 30, 33, North}"
ln -s /dev/stdout stdout.pgm
shared_flags hyperspectral amee scene.hdr stdout.pgm
votes scene.hdr '0 0 0 0 6 0'
check "the output is uint32" grep -qx 'data type = 13' votes.hdr
check "the map position is kept" grep -qx ' 500, 600, 30, 30, 33, North}' votes.hdr
votes scene.img '0 0 0 0 6 0'
votes scene.img '0 0 0 0 6 0' --shape 2x3x2 --type u8 --interleave bip
ends 0 '' hyperspectral amee scene.hdr picture.pgm
holds picture.pgm '0 0 0 0 255 0'

cube a "$bil" '' '\0' 'Bands=2\r\n; bands = 7\r\ndata type = 12\r\ninterleave = BIL\r\nbbl ='
votes a.hdr '0 0 0 0 6 0'
cube a "$bsq" '\0\0\0' '' 'description = {\nlines = 9}\nbands = 2\ndata type = 3\ninterleave = bsq\nbyte order = 1'
votes a.hdr '0 0 0 0 6 0'
cube a "7 7 7 $bip" '' '' "$plain\nheader offset = 3"
votes a.hdr '0 0 0 0 6 0'
cube a "$bsq 200 0 0 0 0 0" '' '' 'bands = 3\ndata type = 1\ninterleave = bsq\nbbl = {1, 1.0, 0}'
votes a.hdr '0 0 0 0 6 0'
cube a '0 0 8 1 7 1 9 2 1 9 8 2' '' '' "$plain\ndata ignore value = 7"
votes a.hdr '0 0 0 0 6 0'
check "the invalid pixels are counted" grep -q '2 of 6 pixels' stderr

refuses() {
    cube bad "$bip" '' '' "$2"
    ends 1 "$1" hyperspectral amee bad.hdr votes.hdr
}
cp votes.img before.img
refuses "no line 'bands" 'data type = 1'
refuses 'interleave' 'bands = 2\ndata type = 1'
refuses 'data type 6' 'bands = 2\ndata type = 6\ninterleave = bip'
refuses 'has 12 bytes.* 24' 'bands = 2\ndata type = 2\ninterleave = bip'
refuses '16384' 'bands = 20000\ndata type = 1\ninterleave = bip'
refuses 'twice' "$plain\nlines = 3"
refuses 'bbl' "$plain\nbbl = {1}"
refuses 'every band' "$plain\nbbl = {0, 0}"
refuses 'never closed' "$plain\nwavelength = {1, 2"
refuses 'library' "$plain\nfile type = ENVI Spectral Library"
refuses 'compression' "$plain\nfile compression = 1"
cp scene.hdr lonely.hdr
ends 1 'no data file' hyperspectral amee lonely.hdr votes.hdr
echo 'NROWS 2' >bad.hdr
ends 1 'not an ENVI header' hyperspectral amee bad.hdr votes.hdr
cp scene.img lonely.bin && rm lonely.hdr
ends 1 '--shape' hyperspectral amee lonely.bin votes.hdr
ends 1 'has 12 bytes.* 6' hyperspectral amee --shape 2x3x1 --type 1 --interleave bip lonely.bin votes.hdr
check "no failure touched the old output" cmp -s before.img votes.img

ends 1 'is the input' hyperspectral amee scene.img scene.hdr
mv scene.hdr scene.img.hdr
ends 1 'is the input' hyperspectral amee scene.img.hdr scene.hdr
check "the input is untouched" cmp -s lonely.bin scene.img
ends 2 'must end in' hyperspectral amee scene.img votes.txt
ends 2 'odd' hyperspectral amee --window 4 scene.img votes.hdr
ends 2 'from 3 to 15' hyperspectral amee --window 17 scene.img votes.hdr
ends 2 'raw cube needs' hyperspectral amee --shape 2x3x2 scene.img votes.hdr
finish
