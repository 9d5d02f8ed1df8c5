#!/bin/sh
# Chapter 6 from the command line, and its reading of ENVI files.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"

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

# Most cases here are about files, which every variant reads alike. Opening a device takes most of
# such a run's time, so `make test` gives those cases to the reference.
reader=--variant=$(is_exhaustive && echo fast || echo reference)

# votes IN TEXT [FLAGS]: the votes of all the pixels, with a window of 3.
votes() {
    in=$1 expected=$2
    shift 2
    rm -f votes.hdr votes.img
    ends 0 '' hyperspectral amee --window 3 "$reader" "$@" "$in" votes.hdr
    found=$(od -An -v -tu4 votes.img | xargs)
    check "$in: the votes are '$found', expected '$expected'" test "$found" = "$expected"
}

plain='bands = 2\ndata type = 1\ninterleave = bip'
cube scene "$bip" '' '' "$plain\nmap info = {UTM, 1, 1,\n 500, 600, 30, 30, 33, North}"
ln -s /dev/stdout stdout.pgm
shared_flags hyperspectral amee --window 3 scene.hdr stdout.pgm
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

# Each of these would give other votes if a line were missed.
three='bands = 3\ndata type = 1\ninterleave = bsq'
for lines in 'BBL =\r\n {1, 1, 0}' 'bbl = {1,\n; a comment }\n 1, 0}' 'x = \0\nbbl = {1, 1, 0}' \
    "note = {$(seq 100000 | tr '\n' ,)}\nempty =\nbbl = {1, 1, 0}"; do
    cube a "$bsq 200 0 0 0 0 0" '' '' "$three\n$lines"
    votes a.hdr '0 0 0 0 6 0'
done
cube a "7 7 7 $bip" '' '' 'bands = 2\nData  Type = 1\ninterleave = bip\nheader_offset = 3'
votes a.hdr '0 0 0 0 6 0'
cube a "$bip" '' '\0' 'bands = 2\ndata type = 2\ninterleave = bip'
votes a.hdr '0 0 0 0 6 0'
check "a missing byte order gets a notice" grep -q 'little-endian' stderr
for ending in '' .img .dat .raw .bil .bsq .bip .IMG; do
    for header in x.hdr "x$ending.hdr" x.HDR; do
        mkdir pair && cp scene.img "pair/x$ending" && cp scene.hdr "pair/$header"
        votes "pair/$header" '0 0 0 0 6 0'
        votes "pair/x$ending" '0 0 0 0 6 0'
        ends 1 'is the input' hyperspectral amee "pair/x$ending" "pair/$header"
        ends 1 'is the input' hyperspectral amee --shape 2x3x2 --type u8 --interleave bip "pair/x$ending" "pair/$header"
        rm -r pair
    done
done
cp scene.img bare.raw
for run in first second; do
    check "a raw cube's votes may take its name, the $run time" \
        hyperspectral amee --shape 2x3x2 --type u8 --interleave bip bare.raw bare.hdr
done

for method in ppi kppi; do
    is_exhaustive && shared_flags hyperspectral $method scene.hdr stdout.pgm
    ends 0 '' hyperspectral $method scene.hdr default.hdr
    iterations=$([ $method = ppi ] && echo 10000 || echo 100)
    ends 0 '' hyperspectral $method --seed 1 --iterations "$iterations" scene.hdr named.hdr
    check "$method's defaults" cmp -s default.img named.img
    ends 0 '' hyperspectral $method --seed 4294967295 scene.hdr named.hdr
    check "$method follows --seed" test -n "$(cmp default.img named.img)"
done
ends 0 'no effect' hyperspectral ppi --window 3 scene.hdr named.hdr
ends 0 'no effect' hyperspectral amee --seed 3 scene.hdr named.hdr

# Gains and offsets apply. The ignore value and a pixel of zeros are those of the file.
cube a '9 1  9 3  9 1  9 1  9 1  9 1' '' '' "$plain\ndata gain values = {2, 0.5}\ndata offset values = {-1, 10}"
ends 0 '' hyperspectral ppi "$reader" --endmembers 2 --spectra a.csv a.hdr named.hdr
check "the scaled spectra are '$(xargs <a.csv)'" test "$(xargs <a.csv)" = \
    'band,line0_sample0,line0_sample1 1,17,17 2,10.5,11.5'
cube a '11 11  20 20  20 12  11 11  11 11  11 11' '' '' "$plain\ndata offset values = {-12, -12}"
votes a.hdr '0 6 0 0 0 0'
cube a '0 0  8 1  7 1  9 2  1 9  8 2' '' '' "$plain\ndata gain values = {2, 2}\ndata offset values = {1, 1}\ndata ignore value = 7"
ends 0 '2 of 6 pixels' hyperspectral amee "$reader" a.hdr named.hdr

# A band without any valid value is dropped. One valid value, in the last pixel, keeps it.
for layout in 'bsq 9 8 7 9 1 8 99 99 99 99 99 99 1 1 1 2 9 2' 'bil 9 8 7 99 99 99 1 1 1 9 1 8 99 99 99 2 9 2' \
    'bip 9 99 1 8 99 1 7 99 1 9 99 2 1 99 9 8 99 2'; do
    cube a "${layout#* }" '' '' "bands = 3\ndata type = 1\ninterleave = ${layout%% *}\ndata ignore value = 99"
    votes a.hdr '0 0 0 0 6 0'
    check "the empty band is named" grep -q 'dropping band 2 ' stderr
done
ends 0 '' hyperspectral ppi "$reader" --endmembers 2 --spectra a.csv a.hdr named.hdr
check "the spectra skip the empty band" test "$(cut -d , -f 1 a.csv | xargs)" = 'band 1 3'
cube a "$bsq 99 99 99 99 99 5" '' '' "$three\ndata ignore value = 99"
ends 0 '5 of 6 pixels' hyperspectral ppi "$reader" a.hdr named.hdr

for type in 14 15; do
    cube a "$bip" '' '\0\0\0\0\0\0\0' "bands = 2\ndata type = $type\ninterleave = bip\nbyte order = 0"
    votes a.hdr '0 0 0 0 6 0'
done
votes a.img '0 0 0 0 6 0' --shape 2x3x2 --type i64 --interleave bip
check "an ordinary cube gets no notice" test ! -s stderr
# The same values above 2^31 and above 2^62, where a float32 and then a double lose them.
cube a "$bip" '' '\0\0\200' 'bands = 2\ndata type = 13\ninterleave = bip\nbyte order = 0'
ends 1 'float32 cannot' hyperspectral amee "$reader" a.hdr named.hdr
for method in ppi kppi; do
    hyperspectral $method --iterations 99 "$reader" scene.hdr low.hdr
    ends 0 '' hyperspectral $method --iterations 99 --endmembers 2 --spectra a.csv a.hdr named.hdr
    check "$method has the same votes on a high level" cmp -s low.img named.img
    check "its spectra keep the level" grep -q '^1,2.1474836e+09,' a.csv
done
echo 'data offset values = {-2147483648, -2147483648}' >>a.hdr
votes a.hdr '0 0 0 0 6 0'
check "the remedy is enough" test ! -s stderr
cube a "$bip" '' '\0\0\0\0\0\0\100' 'bands = 2\ndata type = 15\ninterleave = bip\nbyte order = 0'
ends 1 'float32 cannot' hyperspectral ppi "$reader" a.hdr named.hdr

# Fill that no header declares: 255 in a byte, and -9999 in 16 bits. A flat grey pixel takes part.
cube a '255 255 255  8 1 1  7 1 1  9 9 9  1 9 1  255 255 254' '' '' 'bands = 3\ndata type = 1\ninterleave = bip'
ends 0 ' 1 of 6 pixels' hyperspectral ppi "$reader" a.hdr named.hdr
cube a '8 1 1  7 1 1  9 9 9  1 9 1  2 3 4' '' '\0' 'bands = 3\ndata type = 2\ninterleave = bip\nbyte order = 0'
printf '\361\330\361\330\361\330' >>a.img
ends 0 ' 1 of 6 pixels' hyperspectral ppi "$reader" a.hdr named.hdr
cube a '200 7 99 250 3 128 60 255 17 190 1 140' '\5' '' 'bands = 2\ndata type = 12\ninterleave = bip'
ends 1 'look big-endian' hyperspectral ppi "$reader" a.hdr named.hdr

# As float32: 1, -FLT_MAX, 2, 3, 4 and 5. Headers round that ignore value in several ways.
for ignore in -3.4e38 -3.40282e+38 -3.4028235e38 -3.403e38; do
    cube a '' '' '' "bands = 1\ndata type = 4\nbyte order = 0\ndata ignore value = $ignore"
    printf '\0\0\200\77\377\377\177\377\0\0\0\100\0\0\100\100\0\0\200\100\0\0\240\100' >a.img
    ends 0 '1 of 6 pixels' hyperspectral ppi "$reader" --iterations 9 a.hdr named.hdr
    check "the fill $ignore gets no vote" test "$(od -An -v -tu4 named.img | xargs)" = '9 0 0 0 0 9'
done

for layout in "bsq $bsq" "bil $bil" "BIP $bip"; do
    cube unnamed "${layout#* }" '' '' 'bands = 2\ndata type = 1'
    mv unnamed.img "unnamed.${layout%% *}"
    votes unnamed.hdr '0 0 0 0 6 0'
    check "an interleave from the file's ending gets a notice" grep -q "no 'interleave'" stderr
    rm unnamed.*
done

# A pipe, in the interleave that needs seeking.
cube a "$bsq" '' '' ''
piped() { # BYTES STATUS PATTERN
    ends "$2" "$3" sh -c "cat a.img a.img | head -c $1 |
        hyperspectral amee --window 3 --shape 2x3x2 --type u8 --interleave bsq - piped.hdr"
}
piped 12 0 ''
piped 11 1 'has 11 bytes'
piped 13 1 'more than the 12 bytes'
check "a pipe gives the file's votes" cmp -s piped.img votes.img

# The corners of a triangle, three points inside it, and a bad band between the good ones.
cube a '5 0 5  1 9 1  4 0 6  20 9 1  6 0 3  1 9 20' '' '' \
    'bands = 3\ndata type = 1\ninterleave = bip\nbbl = {1, 0, 1}\nwavelength = {0.4,\n 0.5, 2.25}'
ends 0 '' hyperspectral ppi "$reader" --iterations 50 --endmembers 3 --spectra a.csv a.hdr named.hdr
# shellcheck disable=SC2046 # one word a pixel
set -- $(od -An -v -tu4 named.img)
check "the corners have all the votes" test $(($2 + $4 + $6)) = 100
check "the endmembers are '$(xargs <stdout)'" test "$(xargs <stdout)" = \
    "endmember 0 1 $2 endmember 1 0 $4 endmember 1 2 $6"
check "the spectra are '$(xargs <a.csv)'" test "$(xargs <a.csv)" = \
    'band,wavelength,line0_sample1,line1_sample0,line1_sample2 1,0.4,1,20,1 3,2.25,1,1,20'
cube a '5 5 1 1 4 4 2 2 3 3 9 9' '' '' "$plain\nwavelength = {1}"
ends 0 'wavelength' hyperspectral kppi "$reader" --endmembers 2 --spectra a.csv a.hdr named.hdr
check "a wrong list of wavelengths is left out" test "$(xargs <a.csv)" = \
    'band,line0_sample1,line1_sample2 1,1,9 2,1,9'
ends 1 'only 2 .* independent' hyperspectral kppi --endmembers 3 --spectra b.csv a.hdr b.hdr
check "too few endmembers leave no file" test ! -e b.hdr -a ! -e b.img -a ! -e b.csv
ends 1 'at most 3' hyperspectral ppi --endmembers 4 a.hdr b.hdr
ends 2 'from 2 to' hyperspectral ppi --endmembers 1 a.hdr b.hdr
ends 2 'needs --endmembers' hyperspectral ppi --spectra b.csv a.hdr b.hdr
ends 2 'end in .csv' hyperspectral ppi --endmembers 2 --spectra b.img a.hdr b.hdr
ln -s a.img link.csv
ends 1 'is the input' hyperspectral ppi --endmembers 2 --spectra link.csv a.hdr b.hdr
ends 2 'from 1 to' hyperspectral ppi --iterations 0 a.hdr b.hdr

# A corrupt pixel, three of each of two materials, an empty pixel, and two blends, one of them in shade.
mixed='0 0 200  8 0 0  8 0 0  8 0 0  0 0 0  2 2 0  0 8 0  0 8 0  0 8 0  2 6 0'
cube a "$mixed" '' '' 'bands = 3\ndata type = 1\ninterleave = bip\nwavelength = {4, 5, 6}\nmap info = {UTM, 1}'
sed 's/samples = 3/samples = 5/' a.hdr >mixed.hdr && cp a.img mixed.img
prints 'lone 0 0 material 1 3 0.4167 material 2 3 0.4722 residual 0.11111' hyperspectral unmix --endmembers 2 --spectra a.csv mixed.hdr maps.hdr
check "the materials are '$(xargs <a.csv)'" test "$(xargs <a.csv)" = \
    'band,wavelength,material1,material2 1,4,8,0 2,5,0,8 3,6,0,0'
found=$(od -An -v -tf4 maps.img | xargs printf '%.2f\n' | sed 's/^-*[nN].*/nan/; s/\.00//' | xargs)
check "the maps are '$found'" test "$found" = \
    '0 1 1 1 nan 0.50 0 0 0 0.25 0 0 0 0 nan 0.50 1 1 1 0.75 1 0 0 0 nan 0 0 0 0 0'
for line in 'bands = 3' 'data type = 4' 'band names = {material1, material2, residual}' 'map info = {UTM, 1}'; do
    check "the maps' header has '$line'" grep -qxF "$line" maps.hdr
done
ends 0 '1 of 10 pixels' hyperspectral amee "$reader" maps.hdr named.hdr
ends 0 '' hyperspectral unmix --endmembers 2 --variant reference mixed.hdr picture.pgm
holds picture.pgm '0 255 255 255 0 0 0 0 0 0 255 0 0 0 0 128 0 0 0 64 128 255 255 255 191 0 0 0 0 0'
ends 0 'line 0, sample 0 is lone' hyperspectral ppi "$reader" --endmembers 3 mixed.hdr named.hdr
check "only the corrupt pixel is called lone" test "$(grep -c lone stderr)" = 1
ends 1 'at most 3 materials' hyperspectral unmix --endmembers 4 mixed.hdr b.hdr
ends 2 'needs --endmembers' hyperspectral unmix mixed.hdr b.hdr
ends 2 'from 2 to 64' hyperspectral unmix --endmembers 65 mixed.hdr b.hdr
ends 1 'is the input' hyperspectral unmix --endmembers 2 mixed.img mixed.hdr
ends 0 'no effect' hyperspectral unmix --endmembers 2 --window 3 mixed.hdr maps.hdr
cube speck '1 2  1 2  1 2  1 2  9 1  1 2' '' '' "$plain"
cube a '1 2  1 2  1 2  4 8  4 8  4 8' '' '' "$plain"
for variant in reference fast; do
    ends 1 'material 2 .* brightness' hyperspectral unmix --endmembers 2 --variant $variant a.hdr b.hdr
    ends 1 'once its 1 lone pixels.* only 1 ' hyperspectral unmix --endmembers 2 --variant $variant speck.hdr b.hdr
done
cube a '1 2  1 2  1 2  1 2  1 2  1 2' '' '' "$plain"
ends 1 'only 1 .* independent' hyperspectral unmix --endmembers 2 a.hdr b.hdr
check "a refused unmix leaves no file" test ! -e b.hdr -a ! -e b.img
cube a '9 1  9 1  9 1  1 9  1 9  1 9' '' '' "$plain"
ln -s /dev/null null.pgm
is_exhaustive && shared_flags hyperspectral unmix --endmembers 2 a.hdr null.pgm
cp a.img bare.raw
for _ in first second; do # a raw cube's maps may take its name
    ends 0 '' hyperspectral unmix --endmembers 2 --shape 2x3x2 --type u8 --interleave bip bare.raw bare.hdr
done

# A dark material beside a bright one in sun and shade, which the largest simplex takes twice.
ends 0 '' hyperspectral unmix --endmembers 4 "$reader" --spectra a.csv "$TESTS/$CHAPTER/dark_target.hdr" maps.hdr
# shellcheck disable=SC2016 # for awk
check "each material of dark_target is found within 0.02 rad" awk -F , '
    NR == FNR { for (k = 1; k <= 4; k++) truth[FNR, k] = $k; next }
    FNR > 1 { for (k = 1; k <= 4; k++) {
        own[k] += $(k + 1) ^ 2; true_own[k] += truth[FNR - 1, k] ^ 2
        for (j = 1; j <= 4; j++) both[k, j] += truth[FNR - 1, k] * $(j + 1) } }
    END { for (k = 1; k <= 4; k++) for (j = 1; j <= 4; j++) found[k] += both[k, j] > cos(0.02) * sqrt(true_own[k] * own[j])
        exit !(found[1] && found[2] && found[3] && found[4]) }' "$TESTS/$CHAPTER/dark_target.truth.csv" a.csv

# With one band, KPPI gives these 20, 60, 40, 0, 0 and 0 votes, whatever its vectors.
cube a '5 9 1 5 5 5' '' '' 'bands = 1\ndata type = 1'
ends 0 '' hyperspectral kppi --window 3 --iterations 10 a.hdr picture.pgm
holds picture.pgm '64 255 185 0 0 0'

# As float32: NaN, 1, infinity, 2, 0 and 3.
printf '\0\0\300\177\0\0\200\77\0\0\200\177\0\0\0\100\0\0\0\0\0\0\100\100' >floats.raw
ends 0 '3 of 6 pixels' hyperspectral ppi --iterations 9 --shape 2x3x1 --type f32 --interleave bsq floats.raw named.hdr
check "invalid pixels get no vote" test "$(od -An -v -tu4 named.img | xargs)" = '0 9 0 0 0 9'
printf '\0\0\0\0\0\0\0\177' >floats.raw
ends 1 "outside a float's range" hyperspectral ppi --shape 1x1x1 --type f64 --interleave bsq floats.raw b.hdr
cube a '0 0 0 0 0 0 0 0 0 0 0 0' '' '' "$plain"
for method in ppi kppi amee unmix; do
    ends 1 'every pixel' hyperspectral $method --endmembers 2 a.hdr b.hdr
done

refuses() {
    cube bad "$bip" '' '' "$2"
    ends 1 "$1" hyperspectral amee bad.hdr votes.hdr
}
cp votes.img before.img
refuses "no line 'bands" 'data type = 1'
refuses 'interleave' 'bands = 2\ndata type = 1'
refuses 'data type 6' 'bands = 2\ndata type = 6\ninterleave = bip'
refuses 'has 12 bytes.* 24' 'bands = 2\ndata type = 2\ninterleave = bip'
refuses "needs only 6.*'data type' and 'header offset'.*head -c 6" 'bands = 1\ndata type = 1'
refuses 'GDAL misreads' "$plain\nminor frame offsets = {2, 0}"
refuses 'in ENVI, save it' "$plain\nfile type = ENVI Meta File"
refuses '16384' 'bands = 20000\ndata type = 1\ninterleave = bip'
refuses 'twice' "$plain\nlines = 3"
refuses 'bbl' "$plain\nbbl = {1}"
refuses 'data gain values' "$plain\ndata gain values = {1}"
refuses 'data offset values' "$plain\ndata offset values = {1, nan}"
refuses "float's range" "$plain\ndata gain values = {1e300, 1}"
refuses 'every band' "$plain\nbbl = {0, 0}"
refuses 'never closed' "$plain\nwavelength = {1, 2"
refuses 'library' "$plain\nfile type = ENVI Spectral Library"
refuses 'compression' "$plain\nfile compression = 1"
refuses 'TIFF' "$plain\nfile type = TIFF"
printf 'ENVI\nsamples = 65536\nlines = 32768\nbands = 1\ndata type = 1\n' >huge.hdr && sparse huge.img $((2048 << 20))
capped 1 'limit of 2147483647' hyperspectral amee huge.hdr votes.hdr
capped 1 'has 2147483648 bytes' hyperspectral amee --shape 40000x40000x16384 --type f64 --interleave bip huge.img votes.hdr
sparse huge.hdr $((17 << 20))
capped 1 'limit of 16777216' hyperspectral amee huge.hdr votes.hdr

# The last output is a pipe that nobody reads, so the run waits there with two hidden files.
mkfifo waits.csv
hyperspectral ppi --variant reference --endmembers 2 --spectra waits.csv scene.hdr votes.hdr &
while kill -0 $! && [ "$(find . -name '.part*' | wc -l)" -lt 2 ]; do sleep 0.1; done
check "the run is there to be interrupted" kill $!
wait $! 2>/dev/null

for header in ${DATA:+"$DATA"/envi_headers/*.hdr}; do
    case $header in
    */not_envi_*) ends 1 'not an ENVI header' hyperspectral amee "$header" real.hdr ;;
    *_library.hdr) ends 1 'spectral library' hyperspectral amee "$header" real.hdr ;;
    *) if [ -f "${header%.hdr}.img" ]; then
        ends 0 '' hyperspectral amee "$header" real.hdr
    else
        ends 1 'no data file' hyperspectral amee "$header" real.hdr
    fi ;;
    esac
done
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

# host.c. As float32: NaN, 1, infinity, 2, 0, 3, 3e38 and 1e-38, and then the same nine times more.
for _ in 0 1 2 3 4 5 6 7 8 9; do
    printf '\0\0\300\177\0\0\200\77\0\0\200\177\0\0\0\100\0\0\0\0\0\0\100\100\0\0\141\177\0\0\154\0'
done >floats.raw
hosts 0 ''
check "the host's rare pixel wins all its windows" grep -q ' 25 ' stdout
for shape in 8x10x1 5x8x2 1x1x80; do
    hosts 0 '' floats.raw $shape
done
# Each value is 65536 plus a digit over 128, so the spectra are nearly parallel, with many near ties.
seq 1000 1899 | tr -d '\n' | sed 's/./&abc/g' | tr '0-9abc' '\0-\11\0\200\107' >near.raw
hosts 0 '' near.raw 30x40x3
hosts 1 'has 320 bytes.* 360' floats.raw 9x10x1
hosts 1 'not a shape' floats.raw 8x10
hosts 1 'usage' floats.raw
host_catches amee_1_original.cl 's/sum += angle/sum = angle/'
is_exhaustive && host_catches amee_1_original.cl 's/sums\[i\] > best/sums[i] >= best/' floats.raw 8x10x1
finish
