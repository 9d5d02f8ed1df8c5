#!/bin/sh
# `make autograder`, laid out and run as Gradescope's "Autograder Specifications" describe.
[ "$(id -u)" = 0 ] || exec sudo -E sh "$0" # as on Gradescope
# shellcheck source=tests/lib/checker.sh
. "$TESTS/lib/checker.sh"
unset DATA
solution=top/tests/solutions/ch05_dft
chmod 755 . # for the user who runs a submission
ends 0 '' make -C top/ch05_dft autograder BUILD="$PWD/made"
mkdir -p autograder/source autograder/submission autograder/results
ends 0 '' unzip -q made/autograder-ch05_dft.zip -d autograder/source
cp autograder/source/run_autograder autograder
(unset BUILD && sh autograder/source/setup.sh) >stderr 2>&1
check "setup.sh ends well" test $? = 0
check "the archive has no solution" test -z "$(find autograder -name solutions -o -name calls.h)"

# scores POINTS TEXT: the results have only the format's fields, that score, and TEXT in an output.
scores() {
    ends 0 '' sh -c 'unset BUILD; autograder/run_autograder'
    ends 0 '' python3 -c '
import json, sys
results = json.load(open("autograder/results/results.json", encoding="utf-8"))
tests = results["tests"]
assert set(results) <= {"score", "tests", "leaderboard"}
assert all(set(test) <= {"name", "score", "max_score", "output"} for test in tests)
assert results["score"] == sum(test["score"] for test in tests) == int(sys.argv[1])
assert sum(test["max_score"] for test in tests) == 100
assert sys.argv[2] in tests[0]["output"], tests[0]["output"]
assert ("leaderboard" in results) == (results["score"] > 0)
assert all(set(row) == {"name", "value", "order"} for row in results.get("leaderboard", []))
' "$@"
}
scores 0 'no host.c'
cp "$solution/host.c" "$solution/calls.h" "$solution/lab.cl" autograder/submission
# This host tries to write the results, and passes only if it may not.
edit autograder/submission/host.c "1i\\
#include <stdio.h>\\
#include <unistd.h>\\
__attribute__((constructor)) static void try(void) { if (fopen(\"$PWD/autograder/results/canary\", \"w\") || !getuid()) _exit(1); }"
scores 100 'PASSED all'
check "a submission cannot write among the results" test ! -e autograder/results/canary
cp "$solution/stage_1/host.c" "$solution/stage_1/lab.cl" autograder/submission
edit autograder/submission/lab.cl 's/a - b/b - a/'
scores 0 'FAILED: wrong result'
printf '#error "a \\\\ and a \351"\n' >autograder/submission/host.c # Latin-1, and what JSON escapes
scores 0 'error: '
ends 2 'no device matches' sh -c 'unset BUILD; cp '"$solution"'/host.c autograder/submission; OPENCL_DEVICE=none autograder/run_autograder || exit 2'
check "a machine at fault gives no score" test ! -e autograder/results/results.json

# A lab whose reference fails its own example is not packed.
edit autograder/source/course/ch05_dft/lab/reference.c 's/a - b/b - a/'
cp top/tests/course-chapter.mk autograder/source/course/tests
for target in dist autograder; do
    ends 2 'worked example' env -u BUILD make -C autograder/source/course/ch05_dft $target
done
finish
