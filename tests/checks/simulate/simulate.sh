#!/bin/sh
# The GPU model: its counts against answers worked by hand, its refusals, and `make simulate`.
# shellcheck source=tests/lib/checker.sh
. "$TESTS/lib/checker.sh"
cp "$TESTS/checks/simulate/exact.cl" .

# counts 'KERNEL RANGE GROUP N' COLUMN VALUE [TOLERANCE]
counts() {
    # shellcheck disable=SC2086 # several words
    ends 0 'estimates' simulate --csv rows.csv --svg warp.svg launch exact.cl $1
    found=$(awk -F, -v name="$2" 'NR == 1 { while ($++column != name) {} } NR == 2 { print $column }' rows.csv)
    check "$1: $2 is $found, expected $3" awk -v a="$found" -v b="$3" -v near="${4:-0.0001}" \
        'BEGIN { exit !(b ~ /[a-z]/ ? a == b : a != "" && a - b <= near && b - a <= near) }'
}
line_of() {
    grep -n -F -m 1 -e "$1" exact.cl | cut -d : -f 1
}

for row in '1 4' '2 8' '3 12' '8 32' '33 32'; do
    counts "strided 256 64 ${row% *}" sectors_per_request "${row#* }"
done
check "the report names the line and its cause" grep -q \
    "line $(line_of 'b[ID * n]'), .*touches up to 32 sectors where 4 would do, because adjacent work-items .* 132 bytes apart" stderr
check "the picture has the 32 sectors" test "$(grep -c '#dde3ea' warp.svg)" = 32
counts 'shifted 256 64 1' sectors_per_request 5
counts 'broadcast 256 64 7' sectors_per_request 2.5 # a load of 1 and a store of 4
counts 'vectors 256 64 1' sectors_per_request 16
counts 'strided 48 24 1' active_lanes 0.75
counts 'strided 256 0 1' active_lanes 1
counts 'strided 256 1 1' active_lanes 0.0312

counts 'tile 1024 1024 32' bank_ways 16.5 # a store of 1 and a load of 32
check "the report names the bank conflict" grep -q "line $(line_of 'words[x * n + y]'), .*takes up to 32 turns where 1 would do" stderr
counts 'tile 1024 1024 33' bank_ways 1
counts 'tile 1024 1024 34' bank_ways 1.5
counts 'local_broadcast 32 32 5' bank_ways 1

counts 'branch 32 32 1' active_lanes 1
counts 'branch 32 32 2' active_lanes 0.5 0.01
counts 'branch 32 32 4' active_lanes 0.25 0.01
counts 'unequal 32 32 64' active_lanes 0.5156 0.01
counts 'staircase 32 32 32' sectors_per_request 2.5 # 8 rounds each of 4, 3, 2 and 1
counts 'counts 256 64 4' atomic_ways 8
counts 'counts 256 64 32' atomic_ways 1

counts 'strided 8192 256 1' occupancy 1
counts 'strided 8192 32 1' occupancy 0.5 # a unit holds 32 work-groups
counts 'greedy 8192 64 0' occupancy 0.1562 # and 5 of these, which have 2 warps each
counts 'spills 4096 256 20' active_lanes 1
check "the report names the private array" grep -q 'private values live in memory' stderr
cp rows.csv before.csv && cp stderr before
counts 'spills 4096 256 20' active_lanes 1
check "a second run gives the same digits" sh -c 'cmp before.csv rows.csv && cmp before stderr'

rm rows.csv
ends 1 "'endless' does not end" simulate --csv rows.csv launch exact.cl endless 1 1 1
ends 1 'data race' simulate --csv rows.csv launch exact.cl racing 64 32 1
ends 1 "line $(line_of 'b[ID] = a[ID + n]')" simulate --csv rows.csv launch exact.cl stray 64 32 262100
ends 1 'failed' simulate --csv rows.csv launch exact.cl no_such_kernel 1 1 1
check "a refusal leaves no figure" test ! -e rows.csv
ends 1 'launched no kernel' simulate true
ends 2 'name a program' simulate

# estimate SETTING: sets `ms` to the model_ms of `make simulate`.
estimate() {
    ends 0 '' env "$1" checker simulate build "$chapter"
    ms=$(sed -n '$s/^model_ms //p' stdout)
}
# Each chapter's case, on a step whose estimate is published. Another Oclgrind may count a little differently.
for name in 'ch01_filters gauss tiled' 'ch02_histogram histogram local' 'ch03_fractal box pyramid' \
    'ch04_kth kth radix' 'ch05_dft dft strided' 'ch06_hyperspectral amee pairs'; do
    chapter=top/${name%% *}
    estimate "STEP=${name#* }"
    known=$(grep -m 1 "^${name#* }," "$chapter/figures/model.csv" | cut -d , -f 2)
    check "$name: model_ms is $ms, but model.csv has $known" \
        awk -v a="$ms" -v b="$known" 'BEGIN { exit !(a > 0.85 * b && a < 1.15 * b) }'
done
chapter=top/ch03_fractal
estimate 'STEP=box original'
check "the report names load imbalance" grep -q 'as long as its slowest work-group' stdout
estimate 'STEP=box pyramid'
check "the report names a tree's last atomic" grep -q 'its atomics queue' stdout
chapter=top/ch01_filters
ends 1 'has no estimate: wrong result' env KERNEL=$chapter/exercises/1_gap.cl checker simulate build $chapter
ends 1 'EXTRAS=oclgrind' env STEP='gauss tiled' OCLGRIND=no-such-program checker simulate build $chapter
ends 0 '' make -s -C $chapter simulate BUILD="$PWD/build" STEP='sobel fused'
check "make simulate ends with its estimate" test -n "$(sed -n '$s/^model_ms //p' stdout)"
finish
