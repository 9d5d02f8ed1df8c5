#!/bin/sh
# run.sh BUILD NAME...: runs each NAME's test program and test script, and adds up their counts.
# Each must end with "checks PASSED FAILED". One that crashes or stops short counts as a failure.
set -u
tests=$(cd "$(dirname "$0")" && pwd)
BUILD=$(cd "$1" && pwd)
shift
log=$(mktemp)
trap 'rm -f "$log"' EXIT
passed=0 failed=0

# The drivers keep memory until the process ends. check_finish() counts our own buffers instead.
export LSAN_OPTIONS="suppressions='$tests/lib/leaks.txt':print_suppressions=0"
# A sanitizer's finding must not look like the status 1 of a refusal.
export ASAN_OPTIONS="exitcode=99:${ASAN_OPTIONS:-}" UBSAN_OPTIONS="exitcode=99:print_stacktrace=1"
# Older versions of PoCL would skip a division by zero, even in the host.
export POCL_SIGFPE_HANDLER=0

count() {
    "$@" >"$log" 2>&1 </dev/null
    status=$?
    # The notices of the code under test matter only when something went wrong.
    if [ $status = 0 ]; then grep -av -e '^checks ' -e '^opencl-labs: ' "$log"; else cat "$log"; fi
    read -r word good bad <<END
$(tail -n 1 "$log")
END
    if [ "$word" != checks ]; then
        good=0 bad=0
    fi
    if [ "$bad" = 0 ] && { [ $status != 0 ] || [ "$good" = 0 ]; }; then
        echo "FAILED: $* ended with status $status"
        bad=1
    fi
    passed=$((passed + good)) failed=$((failed + bad))
}

script() {
    file=$1
    shift
    count env BUILD="$BUILD" TESTS="$tests" sh "$tests/$file.sh" "$@"
}

[ -n "${DATA:-}" ] || echo "DATA is not set, so only generated inputs are used."
for name in "$@"; do
    echo "$name"
    case $name in
    common) count "$BUILD/$name/test" ;;
    */exercises) script checks/exercises "${name%/*}" ;;
    */lab) script checks/lab "${name%/*}" ;;
    ch0*)
        count "$BUILD/$name/test"
        script "$name/command_line"
        ;;
    *) script "checks/$name" ;;
    esac
done
echo "$passed passed, $failed failed"
[ $failed = 0 ]
