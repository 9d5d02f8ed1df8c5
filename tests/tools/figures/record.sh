#!/bin/sh
# record.sh BUILD CHAPTER...: measures all that the pages show of this device, and writes it as CSV
# into each chapter's figures/. $PARTS names some of the parts. Run it from the top folder.
set -eu
here=$(dirname "$0")
build=$1
shift
kind=$("$build/$1/peers" --kind)
[ "$kind" = cpu ] || kind=gpu
mkdir -p "$build/record"

# logged COMMAND...: its output goes to $log, and a failure ends the run.
logged() {
    "$@" >"$log" 2>&1 || { cat "$log" >&2 && exit 1; }
}

# keep TABLE FILE: one table of the log.
keep() {
    LC_ALL=C awk -v table="$1" -f "$here/record.awk" "$log" >"$2"
}

# timeline: the trace of chapter 1's pipeline on a large image, whose result must be the reference's.
timeline() (
    cd "$build/record"
    trap 'rm -f in.pgm out.pgm expected.pgm' EXIT
    "$build/ch01_filters/generate" scene in.pgm 16384 16384 &&
        "$build/filters" gauss in.pgm expected.pgm --variant reference &&
        "$build/filters" gauss in.pgm out.pgm --variant streamed --trace &&
        cmp out.pgm expected.pgm
)

# stages: the checked time of each stage of the chapter's lab, and of its solution.
stages() {
    echo submission,ms,reference_ms,device
    for stage in stage_1 stage_2 stage_3 solution; do
        LAB=tests/solutions/$chapter/${stage#solution} OCLGRIND=none "$build/checker" check "$build" "$chapter" >"$log.report" || return
        awk -v stage=$stage 'NR == 1 { sub(/.*, on /, ""); device = $0 } /Yours takes/ { ms = $3 }
            sub(/.*The reference takes /, "") { print stage "," ms "," $1 ",\"" device "\"" }' "$log.report"
    done
}

for part in ${PARTS:-roof bench peers sweep lab scaling timeline}; do
    for chapter in "$@"; do
        log=$build/record/$kind-$part-$chapter.log to=$chapter/figures/$kind
        echo "$(date +%T) $part of $chapter"
        case $part in
        roof)
            logged "$build/$chapter/roof" "$here/../roofline/roof.cl"
            cp "$log" "$here/../roofline/$kind.csv"
            break
            ;;
        bench)
            logged "$build/$chapter/bench" "$to.csv"
            ;;
        sweep)
            logged "$build/$chapter/bench" "$to-sweep.csv" --sweep
            ;;
        peers)
            logged sh "$here/../peers/peers.sh" "$build" "$chapter"
            keep peers "$to-peers.csv"
            keep files "$to-files.csv"
            grep '^Left out' "$log" || :
            ;;
        lab)
            logged stages
            cp "$log" "$to-lab.csv"
            ;;
        scaling)
            logged sh "$here/../bench/scaling.sh" "$build" "$chapter"
            keep scaling "$to-scaling.csv"
            ;;
        timeline)
            [ "$kind $chapter" = 'gpu ch01_filters' ] || continue
            logged timeline
            cp "$log" "$chapter/figures/timeline.csv"
            ;;
        *)
            echo "record: PARTS has no '$part'" >&2
            exit 2
            ;;
        esac
    done
done
echo "$(date +%T) done. make figures now rewrites the pages' tables."
