#!/bin/sh
# pack.sh BUILD CHAPTER: `make autograder`. The archive for Gradescope has the two scripts beside
# this one, and in course/ the chapter's hand-out with the thresholds. It has no solution.
set -eu
mkdir -p "$1"
archive=$(cd "$1" && pwd)/autograder-$2.zip
here=$(cd "$(dirname "$0")" && pwd)
top=$here/../../..
command -v zip >/dev/null || { echo "autograder: this needs the program zip" >&2 && exit 1; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM

course=$scratch/source/course
mkdir -p "$course"
sh "$top/tests/tools/dist.sh" "$scratch" "$2" >/dev/null
tar -xzf "$scratch"/*.tar.gz -C "$course" --strip-components 1
[ -z "${POINTS:-}" ] || cp "$POINTS" "$course/tests/tools/checker/points.txt"
cp "$here/setup.sh" "$here/run_autograder" "$scratch/source"
chmod 755 "$scratch/source/setup.sh" "$scratch/source/run_autograder"
(cd "$scratch/source" && zip -qr ../autograder.zip .)
mv "$scratch/autograder.zip" "$archive"
echo "Archive: $archive"
