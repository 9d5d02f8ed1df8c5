#!/bin/sh
# lab.sh CHAPTER: the lab's starter builds and fails. Each stage of its statement earns more than the
# one before, the last earns 100, and its estimate is the recorded one.
# shellcheck source=tests/lib/checker.sh
. "$TESTS/lib/checker.sh"
chapter=top/$1 solution=top/tests/solutions/$1
OCLGRIND=no-such-program says 1 "LAB=$chapter/lab" '^FAILED: wrong result' 'the worked example' 'expected' '^points 0 of 100$'

before=49
for stage in 1 2 3; do
    says 0 "LAB=$solution/stage_$stage" '^PASSED all [1-9]' 'Oclgrind found no race'
    points=$(sed -n 's/^points \([0-9]*\) of 100$/\1/p' stdout)
    check "stage $stage earns $points, after $before" test "${points:-0}" -gt "$before"
    before=$points
done
check "the last stage earns 100" test "$before" = 100
check "its estimate is that of targets.csv" grep -q 'estimate is \(0\.9\|1\.0\)[0-9] times' stdout
says 0 "LAB=$solution + KIND=cpu" 'Oclgrind found no race' '^points 100 of 100$'
finish
