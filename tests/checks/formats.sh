#!/bin/sh
# We read what Netpbm, ImageMagick, GDAL and Spectral Python write, and they read what we write.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"
python=${PYTHON:-python3}
generate=$BUILD/ch01_filters/generate

# same_levels A B: our count of each grey level of A is Netpbm's of B.
same_levels() {
    pgmhist -machine "$2" >expected
    ends 0 '' histogram count "$1"
    sed 1d stdout | cut -d , -f 1,2 | tr , ' ' >found
    check "$1 has the levels of $2" cmp -s expected found
}

# same_result A B: a filter gives the same bytes for two files, so their pixels are in the same places.
same_result() {
    ends 0 '' filters sobel "$1" a.pgm
    ends 0 '' filters sobel "$2" b.pgm
    check "$1 reads as $2" cmp -s a.pgm b.pgm
    rm -f a.pgm b.pgm back.pgm
}

for maxval in 255 4095 65535; do
    pgmnoise -maxval $maxval -randomseed 1 37 11 >in.pgm
    same_levels in.pgm in.pgm
    pamtopnm -plain in.pgm >plain.pgm
    same_result plain.pgm in.pgm
    ppmtoppm <in.pgm >colour.ppm
    same_result colour.ppm in.pgm
    pamtopnm -plain colour.ppm >plain.ppm
    same_result plain.ppm in.pgm
    gdal_translate -q -of PNM -co MAXVAL=$maxval in.pgm gdal.pgm
    same_result gdal.pgm in.pgm
    for compress in none zip; do # plain and binary
        convert in.pgm -set comment 'two
lines' -compress $compress magick.pgm
        pamtopnm magick.pgm >magick-as-netpbm.pgm
        same_result magick.pgm magick-as-netpbm.pgm
    done

    ends 0 '' filters gauss in.pgm ours.pgm
    pamtopnm ours.pgm >back.pgm
    same_result back.pgm ours.pgm
    gdal_translate -q -of PNM -co MAXVAL=$maxval ours.pgm back.pgm
    same_result back.pgm ours.pgm
    convert ours.pgm -depth 16 pgm:- | pamdepth $maxval >back.pgm
    same_result back.pgm ours.pgm
done
pamthreshold -quiet -simple in.pgm | pamtopnm >in.pbm
pbmtopgm 1 1 in.pbm >bits.pgm
same_result in.pbm bits.pgm
convert in.pbm -compress none magick.pbm
same_result magick.pbm bits.pgm
cat in.pgm in.pgm in.pgm | dft spectrum - volume.pgm
check "Netpbm counts a volume's images" test "$(pamfile -count volume.pgm | awk '{ print $2 }')" = 3
check "so does ImageMagick" test "$(identify volume.pgm | wc -l)" -eq 3

# Whole numbers below 256, so that every type holds the same cube.
"$generate" numbers cube.img 315
printf 'ENVI\nsamples = 9\nlines = 7\nbands = 20\ndata type = 1\ninterleave = bsq\nbyte order = 0\n' >cube.hdr
echo 'map info = {UTM, 1, 1, 500000, 4000000, 30, 30, 33, North, WGS-84}' >>cube.hdr
ends 0 '' hyperspectral ppi --iterations 50 cube.hdr expected.hdr
same_votes() {
    ends 0 '' hyperspectral ppi --iterations 50 "$1" votes.hdr
    check "$1 gives the same votes" cmp -s expected.img votes.img
}

for interleave in bsq bil bip; do
    for type in Byte Int16 UInt16 Int32 UInt32 Float32 Float64; do
        gdal_translate -q -of ENVI -ot $type -co INTERLEAVE=$interleave cube.img "$type-$interleave.dat"
        same_votes "$type-$interleave.hdr"
    done
done
gdal_translate -q -of ENVI -co SUFFIX=ADD cube.img added.bin
same_votes added.bin
ends 0 '' gdalinfo votes.img
check "GDAL finds our map position" grep -q '^Origin = (500000.0*,4000000.0*)' stdout
check "and our coordinate system" grep -q 'UTM zone 33N' stdout
gdal_translate -q -of XYZ votes.img votes.xyz
votes=$(od -An -v -tu4 expected.img | xargs)
check "GDAL reads our votes" test "$(cut -d ' ' -f 3 votes.xyz | xargs)" = "$votes"

prints "$votes" "$python" -c "
from spectral import envi
cube = envi.open('cube.hdr').open_memmap()
for interleave in 'bsq', 'bil', 'bip':
    for order, kind in enumerate(['i2', 'f4', 'f8', 'u2', 'u4', 'i4']):
        envi.save_image(f'spy-{interleave}-{kind}.hdr', cube, dtype=kind, interleave=interleave,
                        byteorder=order % 2, metadata={'wavelength': list(range(20)), 'bbl': [1] * 20})
print(*envi.open('votes.hdr').read_band(0).ravel())"
for header in spy-*.hdr; do
    same_votes "$header"
done

"$generate" cube scene.img 20 16
grep '^map info' cube.hdr >>scene.img.hdr
ends 0 '' hyperspectral unmix --endmembers 4 scene.img maps.hdr
ends 0 '' gdalinfo maps.img
check "GDAL finds the maps' position" grep -q '^Origin = (500000.0*,4000000.0*)' stdout
check "and their names" test "$(sed -n 's/^  Description = //p' stdout | xargs)" = \
    'material1 material2 material3 material4 residual'
check "and that NaN is no data" grep -qi 'NoData Value=nan' stdout
gdal_translate -q -of ENVI -co INTERLEAVE=bsq maps.img copy.dat
check "GDAL reads our maps" cmp -s maps.img copy.dat
prints '(20, 20, 5) True' "$python" -c "
from spectral import envi
maps = envi.open('maps.hdr').open_memmap()
print(maps.shape, abs(maps[:, :, :4].sum(2) - 1).max() < 1e-6)"
finish
