#!/bin/sh
# exercises.sh CHAPTER: every starter builds and fails, and its solution passes.
# shellcheck source=tests/lib/checker.sh
. "$TESTS/lib/checker.sh"
chapter=top/$1

# examine STATUS PATTERN FILE: the checker's status for a kernel, and a pattern for its report.
examine() {
    ends "$1" '' env KERNEL="$3" checker check "$BUILD" "$chapter"
    cp stdout stderr # which a failure shows
    check "${3##*/}: the report says '$2'" grep -Eq "$2" stdout
}

# A warm-up with a goal is right from the start, and passes only once its counter reaches the goal.
set -- "$chapter"/exercises/0*.cl
check "there are at least two warm-ups" test $# -ge 2
for starter in "$@"; do
    if grep -q '^// goal:' "$starter"; then
        examine 1 '^FAILED: goal not reached' "$starter"
    else
        OCLGRIND=no-such-program examine 1 '^FAILED: (wrong result|writes outside)' "$starter"
    fi
    sed "$(sed -n "s/^$(basename "$starter" .cl) //p" top/tests/solutions/warm-ups.txt)" "$starter" >mended.cl
    examine 0 '^PASSED all [1-9]' mended.cl
    ! grep -q '^// goal:' mended.cl || cp mended.cl goal.cl
done
OCLGRIND=no-such-program examine 1 'needs the GPU model.*EXTRAS=oclgrind' goal.cl

set -- "$chapter"/exercises/[1-9]*.cl
check "there are at least three starters" test $# -ge 3
for starter in "$@"; do
    check "${starter##*/} states its task" grep -q '^// Task, ' "$starter"
    check "${starter##*/} says what a work-item is given" grep -q 'work-item' "$starter"
    # A starter must fail for a student who has no Oclgrind, too.
    OCLGRIND=no-such-program examine 1 '^FAILED: (wrong result|writes outside)' "$starter"
    check "${starter##*/}: the mismatch has its place" grep -q '^  .*expected' stdout

    # The first of the report's two commands is the reference's, on the saved input.
    grep "^  $BUILD/" stdout | sed "s|^  $BUILD/||" >commands
    check "${starter##*/}: the report has two commands" test "$(lines commands)" = 2
    ends 0 '' sh -c "$(head -n 1 commands)"

    read -r _ _ ladder step <"$starter"
    solution=$(find "$chapter/" -name "${ladder}_[0-9]*_$step.cl")
    examine 0 '^PASSED all [1-9]' "$solution"
    check "${solution##*/} is timed" grep -Eq 'Yours takes [0-9.]*[1-9].* the solution [0-9.]*[1-9]' stdout

    awk '/^kernel/ { kernel = 1 } kernel && /\) \{$/ { $0 = $0 " return;"; kernel = 0 } 1' \
        "$solution" >"${solution##*/}"
    examine 1 '^FAILED: (wrong result|crash)' "${solution##*/}" # with its kernels emptied
done
finish
