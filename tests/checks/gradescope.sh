#!/bin/sh
# `make autograder`, laid out and run as Gradescope's "Autograder Specifications" describe.
# shellcheck source=tests/lib/checker.sh
. "$TESTS/lib/checker.sh"
unset DATA
solution=top/tests/solutions/ch05_dft
ends 0 '' make -C top/ch05_dft autograder BUILD="$PWD/made" POINTS="$PWD/any-speed.txt"
mkdir -p autograder/source autograder/submission autograder/results
ends 0 '' unzip -q made/autograder-ch05_dft.zip -d autograder/source
cp autograder/source/run_autograder autograder
(unset BUILD && sh autograder/source/setup.sh) >stderr 2>&1
check "setup.sh sees the solution pass" grep -q '^PASSED' stderr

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
cp "$solution/obvious/host.c" "$solution/obvious/lab.cl" autograder/submission
scores 100 'PASSED all'
edit autograder/submission/lab.cl 's/a - b/b - a/'
scores 0 'FAILED: wrong result'
printf '#error "a \\\\ and a \351"\n' >autograder/submission/host.c # Latin-1, and what JSON escapes
scores 0 'error: '
ends 2 'no device matches' sh -c 'unset BUILD; cp '"$solution"'/host.c autograder/submission; OPENCL_DEVICE=none autograder/run_autograder || exit 2'
check "a machine at fault gives no score" test ! -e autograder/results/results.json
finish
