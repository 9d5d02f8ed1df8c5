#!/bin/sh
# estimates.sh BUILD CHAPTER...: `make estimates`. Runs each main-line step and each stage of a lab on
# the GPU model, and writes the chapter's figures/model.csv and the pictures of warps that its lesson
# shows. Run it from the top folder.
set -eu
here=$(dirname "$0")
build=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# rows NAME SETTING: the kernels' rows, each with the name and the whole estimate in front.
rows() {
    ms=$(env CSV="$scratch/rows.csv" "$2" "$build/checker" simulate "$build" "$chapter" | sed -n 's/^model_ms //p')
    [ -n "$ms" ] || exit 1
    sed "1d; s/^/$1,$ms,/" "$scratch/rows.csv"
}

for chapter in "$@"; do
    {
        echo name,model_ms,kernel,launches,sectors_per_request,bank_ways,active_lanes,occupancy,atomic_ways,estimated_ms,bound
        for file in "$chapter"/kernels/*_[0-9]_*.cl; do
            step=$(basename "$file" .cl | sed 's/_[0-9]_/ /')
            rows "$step" "STEP=$step"
        done
        for stage in stage_1 stage_2 stage_3 solution; do
            rows $stage "LAB=tests/solutions/$chapter/${stage#solution}"
        done
    } >"$scratch/model.csv"
    cp "$scratch/model.csv" "$chapter/figures/model.csv"

    # A picture's name is warp-LADDER-STEP-KERNEL.svg, perhaps with -WxH for a work-group, or -local for the banks.
    grep -o 'warp-[A-Za-z0-9_-]*\.svg' "$chapter/README.md" | sed 's/\.svg//' | while IFS=- read -r _ ladder step kernel more; do
        show=$kernel group=$more
        [ "$more" != local ] || show=$kernel:local group=
        STEP="$ladder $step" SHOW=$show GROUP_SIZE=$group "$build/checker" simulate "$build" "$chapter" >/dev/null
        cp "$build/$chapter/warp.svg" "$chapter/figures/warp-$ladder-$step-$kernel${more:+-$more}.svg"
    done
    echo "$chapter: figures/model.csv and its pictures are new"
done

{
    echo kernel,model_ms
    sed -n 's/^KERNEL(\(.*\)) {/\1/p' "$here/holdout.cl" | while read -r kernel; do
        "$build/simulate" --csv "$scratch/rows.csv" "$build/holdout" "$here/holdout.cl" "$kernel" 2>"$scratch/log" ||
            { cat "$scratch/log" >&2 && exit 1; }
        sed 1d "$scratch/rows.csv" | cut -d , -f 1,8
    done
} >"$scratch/model.csv"
cp "$scratch/model.csv" "$here/holdout-model.csv"
