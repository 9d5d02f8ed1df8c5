#!/bin/sh
# lab.sh CHAPTER: the lab's starter builds and fails. Its obvious answer passes, and so do both
# halves of its solution.
# shellcheck source=tests/lib/checker.sh
. "$TESTS/lib/checker.sh"
chapter=top/$1 solution=top/tests/solutions/$1
OCLGRIND=no-such-program says 1 "LAB=$chapter/lab" '^FAILED: wrong result' 'expected' '^points 0 of 100$'

export POINTS=any-speed.txt
simulated='^PASSED'
! has_oclgrind "the solution's freedom from races" || simulated='Oclgrind found no race'
for kind in cpu gpu; do
    says 0 "LAB=$solution + KIND=$kind" "$simulated" 'the solution [0-9.]*[1-9]' '^points 100 of 100$'
done
OCLGRIND=no-such-program says 0 "LAB=$solution/obvious" '^PASSED all [1-9]'
finish
