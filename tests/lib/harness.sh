# shellcheck shell=sh
# What the chapters' test scripts share. They run the real programs in an empty folder.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
PATH=$BUILD:$PATH
passed=0 failed=0

# check DESCRIPTION COMMAND...: counts whether the command succeeds.
check() {
    description=$1
    shift
    if "$@"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED: $description"
        head -n 5 stderr 2>/dev/null
    fi
}

finish() {
    check "no hidden file is left behind" test -z "$(find . -name '.part*')"
    echo "checks $passed $failed"
    [ $failed = 0 ]
}

# ends STATUS PATTERN COMMAND...: the command's status, and a pattern (or '') for its stderr.
# Its output stays in the files stdout and stderr.
ends() {
    status=$1 pattern=$2
    shift 2
    # A refusal exits at once, with its memory, so a sanitizer looks for leaks only after success.
    ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=$((status == 0)) "$@" >stdout 2>stderr
    found=$?
    check "$*: status $found, expected $status" test $found = "$status"
    [ -z "$pattern" ] || check "$*: stderr matches '$pattern'" grep -q -e "$pattern" stderr
}

# prints TEXT COMMAND...: the command succeeds, and TEXT is its stdout with spaces for line ends.
prints() {
    text=$1
    shift
    ends 0 '' "$@"
    check "$*: printed '$(xargs <stdout)', expected '$text'" test "$(xargs <stdout)" = "$text"
}

# is_exhaustive: whether this is `make test-exhaustive`, which also runs the cases that take long.
is_exhaustive() {
    [ -n "${EXHAUSTIVE:-}" ]
}

# hosts STATUS PATTERN ARGUMENTS...: as ends, for the chapter's host.c. That reads its kernels from
# kernels/, and says that it agrees with the reference if and only if it succeeds.
hosts() {
    status=$1 pattern=$2
    shift 2
    [ -e kernels ] || cp -R "$TESTS/../$CHAPTER/kernels" .
    ends "$status" "$pattern" "$BUILD/$CHAPTER/host" "$@"
    check "host $*: its verdict is its status" \
        test "$(grep -c 'agrees with the reference' stdout)" = $((status == 0))
}

# host_catches FILE SCRIPT ARGUMENTS...: the host fails once sed has spoilt that file of kernels/.
host_catches() {
    file=$1 script=$2
    shift 2
    [ -e kernels ] || cp -R "$TESTS/../$CHAPTER/kernels" .
    sed "$script" "$TESTS/../$CHAPTER/kernels/$file" >"kernels/$file"
    hosts 1 'differs from the reference' "$@"
    cp "$TESTS/../$CHAPTER/kernels/$file" kernels
}

# capped STATUS PATTERN COMMAND...: as ends, with 1 GiB of memory. A sanitizer reserves terabytes, so
# there it limits only each allocation. It follows shared_flags, which names the program.
capped() {
    status=$1 pattern=$2
    shift 2
    cap='ulimit -v 1048576'
    if ! sh -c "$cap" 2>/dev/null; then # as on macOS
        echo "  This system cannot limit memory, so only the refusal is tested: $*"
        cap=:
    fi
    if ASAN_OPTIONS=help=1 "$program" --version 2>&1 | grep -q AddressSanitizer; then
        # shellcheck disable=SC2016 # for the inner shell
        cap='export ASAN_OPTIONS=$ASAN_OPTIONS:max_allocation_size_mb=1024'
    fi
    ends "$status" "$pattern" sh -c "$cap"'; exec "$@"' sh "$@"
}

# sparse FILE BYTES: makes the file so long, without taking room on the disk.
sparse() {
    dd if=/dev/null of="$1" bs=1 seek="$2" 2>/dev/null
}

# lines FILE: how many it has. BSD's wc pads the number with spaces.
lines() {
    echo $(($(wc -l <"$1")))
}

# holds FILE TEXT: the bytes at the end of FILE, in decimal.
holds() {
    found=$(tail -c $(($(echo "$2" | wc -w))) "$1" | od -An -v -tu1 | xargs)
    check "$1 ends with '$found', expected '$2'" test "$found" = "$2"
}

# list_variants COMMAND...: sets `variants` to all their names, and `fast_steps` to those of the steps
# that are fast on some device. A loop over an empty list would check nothing, so that fails here.
list_variants() {
    ends 0 '' "$@" --list-variants
    variants=$(cut -f 1 stdout | xargs)
    # shellcheck disable=SC2034 # for the scripts that include this one
    fast_steps=$(grep -F '[fast on' stdout | cut -f 1 | xargs)
    echo "$variants" >names
    check "$*: the ladder is '$variants'" grep -qx 'reference original .* fast' names
    check "$*: each variant has an idea" test -z "$(grep -v '^[a-z0-9-]*	.' stdout)"
    for kind in CPU GPU; do
        check "$*: one step is fast on a $kind" test "$(grep -cF "[fast on a $kind]" stdout)" = 1
    done
}

# instruments COMMAND...: --profile and --group, for shared_flags.
instruments() {
    for variant in original fast; do
        ends 0 '^kernel [A-Za-z_0-9]* [1-9][0-9]* [0-9]*\.[0-9]*$' "$@" --variant $variant --profile
        check "--profile leaves the result alone" cmp -s expected stdout
        check "--profile prints only its lines" test -z "$(grep -v '^kernel ' stderr)"
        cut -d ' ' -f 1-3 stderr >launches
        ends 0 '' "$@" --variant $variant --profile --time --repeat 2
        check "--profile counts one run of several" test "$(grep '^kernel ' stderr | cut -d ' ' -f 1-3)" = "$(cat launches)"
    done
    ends 0 '' "$@" --variant reference --profile
    check "the reference has no kernel to profile" test ! -s stderr

    for variant in $variants; do
        case $variant in
        reference | fast) ends 2 'named step' "$@" --variant "$variant" --group 2 ;;
        original | tiled | local | staged | reduce)
            [ "$program $variant" = 'dft local' ] && continue
            ends 0 '' "$@" --variant "$variant" --group 2
            check "$* --variant $variant --group 2 agrees with the reference" cmp -s expected stdout
            ;;
        esac
    done
    for size in 0 2x0 x2 2x 2x2x2 two 99999999999; do
        ends 2 'expected a width' "$@" --variant original --group $size
    done
}

# shared_flags PROGRAM COMMAND ARGUMENTS...: tries the flags of all chapters on one good command
# line, which prints its result on stdout. COMMAND may be ''.
shared_flags() {
    program=$1 command=$2
    shift 2
    ends 0 '' "$program" --help
    check "the help has an example" grep -q "^  $program $command" stdout
    ends 0 '' "$program" --version
    check "--version names the program" grep -q "^$program .* [0-9]" stdout
    ends 0 '' "$program" --list-devices
    check "--list-devices starts at index 0" grep -q '^0	' stdout
    # shellcheck disable=SC2086 # an empty command is no word
    set -- "$program" $command "$@"

    list_variants "$program" ${command:+"$command"}
    ends 0 '' "$@" --variant reference
    mv stdout expected
    is_exhaustive || variants='reference original fast' # the test program runs every step
    for variant in $variants; do
        ends 0 '' "$@" --variant "$variant"
        check "$* --variant $variant agrees with the reference" cmp -s expected stdout
    done

    ends 0 '' "$@" --time --repeat 3
    check "--time and --repeat leave the result alone" cmp -s expected stdout
    keys=$(cut -d ' ' -f 1 stderr | xargs)
    check "--time printed the keys '$keys'" test "$keys" = \
        "device variant setup_ms build_ms upload_ms compute_ms download_ms total_ms"
    name=$(sed -n 's/^device //p' stderr)
    instruments "$@"
    ends 0 '' "$@" --time --device "$name"
    check "--device takes a name" grep -qxF "device $name" stderr
    ends 1 'no device matches' "$@" --device no-such-device
    ends 1 'no device matches' "$@" --device 63
    ends 1 'OPENCL_DEVICE' env OPENCL_DEVICE=no-such-device "$@"

    ends 0 '' env OPENCL_DEVICE=no-such-device "$@" --variant reference

    printf '// line 1\nkernel void broken(void) { nonsense; }\n' >broken.cl
    ends 1 'broken.cl:2' "$@" --variant original --kernel broken.cl
    : >empty.cl
    ends 1 'empty.cl' "$@" --variant original --kernel empty.cl
    ends 1 'missing.cl' "$@" --variant original --kernel missing.cl
    ends 2 'named step' "$@" --kernel broken.cl
    ends 2 'unknown variant' "$@" --variant quickest
    ends 2 'unknown flag' "$@" --quickly
    ends 2 'needs a value' "$@" --variant
    ends 2 'twice' "$@" --time --time
    ends 2 'needs --time' "$@" --repeat 3
    ends 2 'whole number' "$@" --time --repeat 0
    ends 2 'file name' "$@" one-too-many
    ends 2 '' "$program"
    ends 1 'cannot write' sh -c '"$@" 1</dev/null' sh "$@"
}
