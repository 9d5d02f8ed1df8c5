#!/bin/sh
# What was written against the released commit still works: its scripts, kernels and chapters.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"
# shellcheck source=tests/lib/pixels.sh
. "$TESTS/lib/pixels.sh"
release=86deb4e
unset MAKEFLAGS MFLAGS DATA
ln -s "$TESTS/.." top && ln -s "$BUILD" build && ln -s /dev/stdout out.pgm
spy=$PWD/build/common/spy.so pose=$PWD/build/common/pose.so

# `old` is the release. `mixed` is its chapters on today's common.
mkdir old mixed
ends 0 '' git -C top archive -o "$PWD/old.tar" $release
tar -xf old.tar -C old || { cat stderr && finish; exit 1; }
cp -R old/ch0* top/common top/Makefile mixed
ends 0 '' make -j 2 -C old BUILD=build
ends 0 '' make -j 2 -C mixed BUILD=build

# keeps WHAT OLD NEW: each line of the file OLD, which must have some, is also in NEW.
keeps() {
    check "$1: the release has some" test -s "$2"
    grep -vxF -f "$3" "$2" >stderr
    check "$1: these are lost" test ! -s stderr
}

# names OPTIONS... FILE: what a C or OpenCL text defines.
names() {
    "${CC:-cc}" -E -dD -P -w -x c "$@" | awk -f "$TESTS/checks/released/names.awk" | sort -u
}

targets() {
    make -C "$1" -pq always BUILD="$scratch/unused" 2>/dev/null | sed -n 's/^\.PHONY: //p' | tr ' ' '\n'
}

functions() {
    find "$1/build/ch01_filters/common" -name '*.o' -exec nm -gP {} + | awk '$2 ~ /^[TDBR]$/ { print $1 }'
}

for folder in . old/ch0*; do
    targets "old/${folder#old/}" >expected && targets "top/${folder#old/}" >found
    keeps "the make targets of $folder" expected found
done
for header in base cli device pgm raw run; do
    echo "#include \"$header.h\"" >probe.c
    names -Iold/common probe.c >expected && names -Itop/common -Itop/common/tool probe.c >found
    keeps "the names of $header.h" expected found
    functions old | grep -xF -f expected >>promised
done
functions mixed >found
keeps "the functions of common" promised found

# The release's own tests of the command line, on today's programs.
for script in old/tests/ch0*.sh; do
    ends 0 '' env BUILD="$BUILD" TESTS="$PWD/old/tests" sh "$script"
    grep -A 5 '^FAILED' stdout
done

# watch NAME COMMAND...: keeps its output and its launches in NAME.*.
watch() {
    name=$1
    shift
    : >launches
    ends 0 '' env LD_PRELOAD="$spy $pose" SPY_LAUNCHES=launches "$@"
    cat stdout stderr >"$name.output"
    # Chapter 3's host.c copies the image on a CPU too, which is one of figure.h's two cases.
    [ "$step" != original ] || sed -i '/ macro BLOCK=/d' launches
    sort -u launches >"$name.launches"
}

# same_step ARGUMENTS...: a named step gives the same output, from the same launches.
same_step() {
    watch old "old/build/$program" "$@"
    watch new "build/$program" "$@"
    check "$program $*: the output is the release's" cmp -s old.output new.output
    keeps "$program $*: the launches" old.launches new.launches
}

generate=build/ch01_filters/generate
$generate scene in.pgm 70 34 && $generate numbers in.i32 40000 && $generate cube in.img 12 16
while read -r ladder command; do
    # shellcheck disable=SC2086 # a command is several words
    set -- $command
    program=$1
    shift
    chapter=$(cd old && echo ch0*_"$program")
    list_variants "old/build/$program" "$@"
    for step in $variants; do
        ends 0 '' "old/build/$program" "$@" --variant "$step" && mv stdout expected
        if [ "$step" = reference ] || [ "$step" = fast ]; then
            for tree in . mixed; do
                ends 0 '' "$tree/build/$program" "$@" --variant "$step"
                same='cmp -s'
                case "$tree $step $command" in # a newer FFT, whose bins differ in their last bits
                '. fast dft forward'*) continue ;;
                '. fast dft'*) same=rounded_alike ;;
                esac
                # shellcheck disable=SC2086 # several words
                check "$command --variant $step, from $tree: the output is the release's" $same expected stdout
            done
            continue
        fi
        same_step "$@" --variant "$step"
        export POSE_GPU=1
        same_step "$@" --variant "$step"
        unset POSE_GPU
        file=$(ls old/"$chapter/kernels/$ladder"_[0-9]*_"$(echo "$step" | sed s/rowwise/original/).cl")
        ends 0 '' "build/$program" "$@" --variant "$step" --kernel "$file"
        check "$file, as --kernel of $command: the output is the release's" cmp -s expected stdout
    done
    echo "$command" >"$chapter.command"
done <<'END'
gauss filters gauss in.pgm -
sobel filters sobel in.pgm -
bitplane filters bitplane --bit 3 in.pgm -
histogram histogram count in.pgm
histogram histogram equalize in.pgm -
box fractal box in.pgm
box fractal box --sizes 2,3,6 in.pgm
mass_radius fractal mass-radius in.pgm
cluster fractal cluster --seeds 3 --sizes 3,9 in.pgm
kth kth --raw i32 --k 1,20000 in.i32
dft dft forward in.pgm -
dft dft lowpass --cutoff 0.1 in.pgm -
ppi hyperspectral ppi --iterations 20 in.img out.pgm
kppi hyperspectral kppi --iterations 5 --window 3 in.img out.pgm
amee hyperspectral amee in.img out.pgm
END

# included TREE FILE: the names that a student's kernel gets by including FILE.
included() {
    echo "#include \"${2##*/}\"" >probe.cl
    : >expanded.cl
    # shellcheck disable=SC2046 # several words
    LD_PRELOAD=$spy SPY_SOURCE=expanded.cl "$1/build/"$(cat "$chapter.command") --variant original --kernel probe.cl
    # shellcheck disable=SC2046
    names -D__OPENCL_C_VERSION__=120 $(grep -o -e '-D[A-Za-z0-9_=]*' "old/$chapter/Makefile") expanded.cl
}

# says STATUS PATTERN FILE: the checker's status for a kernel, and a pattern for its report.
says() {
    ends "$1" '' env OCLGRIND=no-such-program KERNEL="$3" checker check build "top/$chapter"
    cp stdout stderr # which a failure shows
    check "$3: the report says '$2'" grep -Eq "$2" stdout
}

for chapter in old/ch0*; do
    chapter=${chapter#old/}
    for file in old/"$chapter"/kernels/*; do
        included old "$file" >expected && included . "$file" >found
        keeps "the names of $file" expected found
    done
    for file in old/"$chapter"/kernels/*_[0-9]_*.cl; do
        CASE=2 says 0 '^PASSED case 2' "$file"
    done
    for starter in old/"$chapter"/exercises/*.cl; do
        says 1 '^FAILED: (wrong result|writes outside)' "$starter"
        read -r _ _ ladder step <"$starter"
        says 0 '^PASSED all [1-9]' old/"$chapter/kernels/$ladder"_[0-9]_"$step.cl"
    done
done
finish
