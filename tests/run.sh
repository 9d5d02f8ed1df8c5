#!/bin/sh
# run.sh BUILD NAME...: runs each NAME's test program and test script, and adds up their counts.
# Each must end with "checks PASSED FAILED". One that crashes or stops short counts as a failure.
set -u
TESTS=$(cd "$(dirname "$0")" && pwd)
BUILD=$(cd "$1" && pwd)
shift
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT
passed=0 failed=0

# The scripts read and write numbers with decimal points, whatever the user's language.
export TESTS BUILD LC_ALL=C
# The drivers keep memory until the process ends. check_finish() counts our own buffers instead.
export LSAN_OPTIONS="suppressions='$TESTS/lib/leaks.txt':print_suppressions=0"
# A sanitizer's finding must not look like the status 1 of a refusal.
export ASAN_OPTIONS="exitcode=99:${ASAN_OPTIONS:-}" UBSAN_OPTIONS="exitcode=99:print_stacktrace=1"
# Older versions of PoCL would skip a division by zero, even in the host.
export POCL_SIGFPE_HANDLER=0

# logged LOG COMMAND...
logged() {
    log=$logs/$1
    shift
    "$@" >"$log" 2>&1 </dev/null
    echo "$? $*" >"$log.status"
}

count() {
    log=$logs/$1
    read -r status command <"$log.status"
    # The notices of the code under test matter only when something went wrong.
    if [ "$status" = 0 ]; then grep -av -e '^checks ' -e '^opencl-labs: ' "$log"; else cat "$log"; fi
    read -r word good bad <<END
$(tail -n 1 "$log")
END
    if [ "$word" != checks ]; then
        good=0 bad=0
    fi
    if [ "$bad" = 0 ] && { [ "$status" != 0 ] || [ "$good" = 0 ]; }; then
        echo "FAILED: $command ended with status $status"
        bad=1
    fi
    passed=$((passed + good)) failed=$((failed + bad))
}

[ -n "${DATA:-}" ] || echo "DATA is not set, so only generated inputs are used."
for name in "$@"; do
    echo "$name"
    case $name in
    common) logged test "$BUILD/$name/test" ;;
    */exercises | */lab) logged test sh "$TESTS/checks/${name#*/}.sh" "${name%/*}" ;;
    ch0*) # The pipe only runs the two side by side, since the kernel compiler uses one core.
        logged test "$BUILD/$name/test" | logged script env CHAPTER="$name" sh "$TESTS/$name/command_line.sh"
        count script
        ;;
    *) logged test sh "$TESTS/checks/$name.sh" ;;
    esac
    count test
done
echo "$passed passed, $failed failed"
[ $failed = 0 ]
