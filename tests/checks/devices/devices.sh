#!/bin/sh
# `fast` on devices with tight limits, and on none. PoCL, Oclgrind and pose.c set the limits.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"
unset OPENCL_DEVICE
generate=$BUILD/ch01_filters/generate
"$generate" scene in.pgm 70 36 && "$generate" numbers in.i32 40000 && "$generate" cube in.img 12 16
"$generate" scene wide.pgm 400 9
ln -s /dev/stdout out.pgm
cat >commands <<'END'
filters gauss in.pgm -
filters sobel in.pgm -
filters bitplane --bit 3 in.pgm -
histogram equalize in.pgm -
fractal box --foreground light --threshold 128 in.pgm
fractal box --foreground light --threshold 128 --sizes 2,3,6 in.pgm
fractal mass-radius --foreground light --threshold 128 in.pgm
fractal cluster --foreground light --threshold 128 --seeds 3 --sizes 3,9 in.pgm
fractal cluster --foreground light --threshold 128 --seeds 3 --sizes 5,301 in.pgm
fractal sliding --foreground light --threshold 128 wide.pgm
kth --raw i32 --median in.i32
kth --raw i32 --k 1,7,300,9000,20000,20001,39999 in.i32
dft lowpass --cutoff 0.001 in.pgm -
dft highpass --cutoff 0.001 in.pgm -
hyperspectral ppi --iterations 20 in.img out.pgm
hyperspectral kppi --iterations 5 --window 3 in.img out.pgm
hyperspectral amee in.img out.pgm
hyperspectral unmix --iterations 20 --endmembers 4 in.img out.hdr
END

expect() {
    ends 0 '' "$@"
    mv stdout expected
}

# each FUNCTION PREFIX...: calls it for each command, whose reference result is then in `expected`.
each() {
    function=$1
    shift
    while read -r command; do
        # shellcheck disable=SC2086 # a command is several words
        expect $command --variant reference && $function "$@" $command
    done <commands
}

# shellcheck disable=SC2317 # each() calls these
agrees() {
    ends 0 '' "$@"
    check "$*: agrees with the reference" cmp -s expected stdout
}

# shellcheck disable=SC2317
needs_driver() {
    ends 1 'install.*pocl-opencl-icd.*--variant reference' "$@"
    agrees "$@" --variant reference
}

mkdir no-drivers
each needs_driver env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS="$PWD/no-drivers"

# On a posed GPU, `fast` is the other step.
ln -s "$BUILD/common/pose.so" pose.so
pose=LD_PRELOAD=$PWD/pose.so
OPENCL_DEVICE=$(filters --list-devices | grep -E '	(pthread|cpu)-' | head -n 1 | cut -f 1)
check "PoCL is there" test -n "$OPENCL_DEVICE"
export OPENCL_DEVICE
for items in 1 12 256; do
    each agrees env POCL_MAX_WORK_GROUP_SIZE=$items
    each agrees env POCL_MAX_WORK_GROUP_SIZE=$items "$pose" POSE_GPU=1
done
each agrees env "$pose" POSE_KERNEL_GROUP=12
each agrees env "$pose" POSE_KERNEL_GROUP=12 POSE_GPU=1
each agrees env "$pose" POSE_GROUP_HEIGHT=1 POSE_GPU=1
ends 1 'lacks OpenCL C 1.2' env "$pose" POSE_OLD=1 filters gauss in.pgm -
ends 1 'lacks 64-bit integers' env "$pose" POSE_NO_INT64=1 filters gauss in.pgm -
ends 1 'lacks floats that round' env "$pose" POSE_TRUNCATES=1 filters gauss in.pgm -
# PoCL can show two devices. The first poses as a GPU that will not do.
set -- env -u OPENCL_DEVICE POCL_DEVICES='basic pthread' "$pose" POSE_DEVICE=basic POSE_GPU=1 POSE_OLD=1
ends 0 'passing over basic.* lacks' "$@" filters gauss --time in.pgm -
check "the next device is taken" grep -q '^device pthread' stderr
ends 1 'no device will do' "$@" filters gauss --device gpu in.pgm -
ends 0 '' env -u BENCH_SCALE "$pose" POSE_GPU=1 "$BUILD/ch01_filters/bench" bench.csv
check "a GPU that may drive a display gets a small benchmark" grep -q '^filters gauss,2048x2048 ' bench.csv
ends 0 '^variant registers$' env "$pose" POSE_GPU=1 POSE_CUDA=1 hyperspectral ppi --iterations 20 --time in.img out.pgm
echo nonsense >broken.cl
ends 1 'too old for this CPU' env "$pose" POSE_UNKNOWN_CPU=1 filters gauss --variant original --kernel broken.cl in.pgm -
ends 1 'equal sums may not tie' env "$pose" POSE_NAME=pthread-i686-x hyperspectral amee in.img out.pgm
ends 1 'passing over llvmpipe.*Mesa 25' env "$pose" POSE_MESA=22.3.6 filters gauss in.pgm -
ends 0 '' env "$pose" POSE_MESA=25.0.7 filters gauss in.pgm -
check "a newer Mesa gets no notice" test ! -s stderr

# Oclgrind has 32 KiB of local memory, and is both kinds of device, so each `fast` is named.
simulated='env OPENCL_DEVICE=oclgrind oclgrind --check-api --data-races --uniform-writes --log faults'
# shellcheck disable=SC2086,SC2317 # several words
simulate() {
    limits=$1
    shift
    list_variants "$@"
    for step in $fast_steps; do
        agrees $simulated $limits "$@" --variant "$step"
        check "$* --variant $step: Oclgrind finds no fault" test -f faults -a ! -s faults
        rm -f faults
    done
}
each simulate '--local-mem-size 32768 --max-wgsize 256'

# shellcheck disable=SC2086
{
    ends 1 "needs [0-9]* bytes of local memory.* has 4096" $simulated --local-mem-size 4096 \
        hyperspectral ppi --variant registers in.img out.pgm
    ends 1 'needs a buffer of 160000 bytes.* has 65536' $simulated --global-mem-size 65536 \
        kth --raw i32 --median in.i32
}

# With 1 GiB, PoCL's largest buffer has 256 MiB. These inputs are larger, and mostly zeros.
{ echo 'P5 16400 16400 255' && tail -c 2520 in.pgm; } >large.pgm
sparse large.pgm $((19 + 16400 * 16400 - 99999))
head -c 99999 in.i32 >>large.pgm
for command in 'filters sobel large.pgm -' 'histogram equalize large.pgm -' 'fractal box --foreground light --threshold 128 large.pgm'; do
    # shellcheck disable=SC2086
    expect $command && agrees env POCL_MEMORY_LIMIT=1 $command
done
tail -c +20 large.pgm | head -c $((1100 * 1000 * 64 - 99999)) | cat - in.i32 | head -c $((1100 * 1000 * 64)) >large.raw
set -- hyperspectral ppi --iterations 16 --shape 1100x1000x64 --type u8 --interleave bip large.raw out.pgm
expect "$@" && agrees env POCL_MEMORY_LIMIT=1 "$@"
ends 1 'needs a buffer of 268960020 bytes.* has 268435456' sh -c \
    '{ cat large.pgm && echo; } | POCL_MEMORY_LIMIT=1 kth --raw i32 --median -'
sparse large.c64 $((512 << 20))
ends 1 'needs a buffer of 536870912 bytes' env POCL_MEMORY_LIMIT=1 dft forward --shape 8192x8192 large.c64 -
finish
