#!/bin/sh
# `make figures`: its charts and tables show the CSV's times, and those in the chapters are current.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"
unset CPU_CSV GPU_CSV
figures=$TESTS/tools/figures
ladders=$figures/ladders.sh
drawings='range memory tile scan reduction compaction waves stockham window register-tile'

# emptied PAGE: without what stands between its markers.
emptied() {
    awk '/^<!-- end/ { inside = 0 } !inside; /^<!-- / && $2 != "end" { inside = 1 }' "$1"
}

# fills MARKER LINE: the marker's text, from the CSVs of ch09_demo, has that line.
fills() {
    printf '<!-- %s -->\n<!-- end -->\n' "$1" >page.md
    ends 0 '' sh "$figures/pages.sh" ch09_demo/figures ch09_demo/figures/cpu.csv ch09_demo/figures/gpu.csv page.md
    check "'$1' gives '$2'" grep -qxF "$2" stdout
}

# Only the drawings of concepts are kept, so all else must be made anew.
for chapter in "$TESTS"/../ch0*; do
    name=${chapter##*/}
    mkdir -p "$name/figures" "$name/advanced" "$name/lab"
    cp "$chapter"/figures/*.csv "$name/figures"
    for drawing in $drawings; do
        [ ! -f "$chapter/figures/$drawing.svg" ] || cp "$chapter/figures/$drawing.svg" "$name/figures"
    done
    find "$chapter/figures" -name 'warp-*.svg' -exec cp {} "$name/figures" \; # from `make estimates`
    for page in README.md MEASUREMENTS.md advanced/README.md lab/README.md; do
        emptied "$chapter/$page" >"$name/$page"
    done
    ends 0 '' sh "$ladders" "$name"
    ends 0 '' sh "$figures/pictures.sh" "$BUILD" "$name"
    check "$name/README.md has a ladder" grep -q '^<!-- ladder ' "$name/README.md"
    for file in "$name"/*.md "$name"/*/README.md "$name"/figures/*.svg; do
        check "$file is current; run make figures" cmp -s "$file" "$TESTS/../$file"
    done
    shown=$(grep -ho 'figures/[A-Za-z0-9_-]*\.[ps][nv]g' "$name/README.md" "$name/advanced/README.md" | sort -u | xargs)
    check "$name shows '$shown', which must be all of its figures" \
        test "$shown" = "$(cd "$name" && find figures -name '*.[ps][nv]g' | sort | xargs)"
done
emptied "$TESTS/../README.md" >top.md
sh "$figures/pages.sh" "$figures" top.md >README.md
check "README.md is current; run make figures" cmp -s README.md "$TESTS/../README.md"
emptied "$TESTS/tools/simulate/README.md" >top.md
sh "$figures/pages.sh" . top.md >README.md
for file in README.md errors.svg; do
    check "the model's $file is current; run make figures" cmp -s $file "$TESTS/tools/simulate/$file"
done

mkdir -p ch09_demo/figures
printf 'above\n<!-- ladder run : reference original slow quick -->\nold\n<!-- end -->\nbelow\n' >ch09_demo/README.md
cat >a.csv <<'END'
command,input,variant,is_fast,device,compute_ms,with_transfers_ms,rate,unit,vs_reference,vs_original,spread,checked
demo run,8x8 noise,reference,no,"host",12345.6,0,0,GB/s,,,0,ok
demo run,8x8 noise,original,no,"A <b> & c, d",50,0,0,GB/s,,,0,ok
demo run,8x8 noise,slow,no,"A <b> & c, d",99.99,0,0,GB/s,,,0,ok
demo run,8x8 noise,quick,yes,"A <b> & c, d",0.04,0,0,GB/s,,,0,ok
other,8x8 noise,original,no,"A <b> & c, d",1,0,0,GB/s,,,0,wrong
END
sed 's/,0.04,/,2.5,/; s/8x8/8x9/' a.csv >b.csv
ends 0 '' env CPU_CSV=a.csv GPU_CSV=b.csv sh "$ladders" ch09_demo
cat >expected <<'END'
above
<!-- ladder run : reference original slow quick -->

| Variant | CPU, 8² | GPU, 8 × 9 |
|---|--:|--:|
| `reference` | 12,346 | 12,346 |
| `original` | 50.0 | 50.0 |
| `slow` | 100 | 100 |
| `quick` | **0.040** | **2.50** |

<!-- end -->
below
END
check "the table has the CSV's times" cmp -s expected ch09_demo/README.md
for words in '>1,250×, fast<' '>20×, fast<' '>0.5×<' 'CPU: A &lt;b> &amp; c, d<'; do
    check "the chart says $words" grep -qF "$words" ch09_demo/figures/ladder.svg
done
sed '5s/ok$/wrong/' a.csv >b.csv
ends 1 'not right' env GPU_CSV=b.csv sh "$ladders" ch09_demo
grep -v ,original, a.csv >b.csv
ends 1 'no ladder' env GPU_CSV=b.csv sh "$ladders" ch09_demo
ends 1 'no CSV' env GPU_CSV=expected sh "$ladders" ch09_demo
check "a refused CSV changes nothing" cmp -s expected ch09_demo/README.md

# shellcheck disable=SC2016 # the backquotes are Markdown's
fills 'gain run quick slow' '> Against `slow`, it is 2,500× faster on the CPU, and 40× faster on the GPU.'
# shellcheck disable=SC2016
fills 'gain run slow original' '> Against `original`, it is 2.0× slower on the CPU, and 2.0× slower on the GPU.'
sed '/,slow,/s/,0,ok/,1.1,ok/' ch09_demo/figures/cpu.csv >noisy.csv && cp noisy.csv ch09_demo/figures/cpu.csv
# shellcheck disable=SC2016
fills 'gain run slow original CPU' '> Against `original`, it is level on the CPU.'
# shellcheck disable=SC2016
fills 'ladder run : original fast@GPU' '| `fast` | | **2.50** |'

cat >log <<'END'
blur, 8x9, on A <b> & c, d
                                                      ms  time / fast  difference
  fast                                            2.0000         1.00  0
  a copy (memcpy on all cores)                    0.5000         0.25  0
  Slow 0.25                                     300.0000       150.00  0
  Quick 1.2, "tuned"                              1.5000         0.75  1
END
awk -v table=peers -f "$figures/record.awk" log | tee ch09_demo/figures/gpu-peers.csv >ch09_demo/figures/cpu-peers.csv
fills 'peers cpu' '| blur, 8x9 | Slow 0.25 | 300 | **2.00** | 150× |'
fills 'peers gpu' '| blur, 8x9 | Quick 1.2, "tuned" | **1.50** | 2.00 | 0.75× |'
fills 'peers cpu Slow' '| 8 × 9 | 2.00 | 0.500 | 300 | **1.50** |'
sed 's/,2.0000,/,3,/' ch09_demo/figures/cpu-peers.csv >ch09_demo/figures/intel-peers.csv
printf 'label,chapter,work,intel\nA,ch09_demo,^blur,no\nB,ch09_demo,^blur,yes\n' >ch09_demo/figures/headlines.csv
fills headlines '| A | 2.00 | Quick 0.75× | 2.00 | Quick 0.75× |'
fills headlines '| B | 3.00 | Quick 0.50× † | 2.00 | Quick 0.75× |'

cat >ch09_demo/figures/model.csv <<'END'
name,model_ms,kernel,bank_ways,bound
run quick,2,k,31.96,banks
stage_1,8,k,1,memory
stage_3,2,k,1,memory
END
printf 'submission,ms
stage_1,7
stage_3,3
solution,1
' | tee ch09_demo/figures/gpu-lab.csv >ch09_demo/figures/cpu-lab.csv
# shellcheck disable=SC2016
fills 'model run bank_ways,bound quick:k' '| `quick` | `k` | 32.0 | banks | 2.00 | 2.50 |'
fills lab '| 1 | 80 | 8.00 | 7.00 | 7.00 |'

sed 's/,0.04,0,/,0.04,7,/' ch09_demo/figures/cpu.csv >ch09_demo/figures/cpu-sweep.csv
sed 's/,0.04,0,/,0.02,9,/' ch09_demo/figures/cpu.csv >ch09_demo/figures/gpu-sweep.csv
fills 'sizes sweep run .' '| 8² | 12,346 | **7.00** | 9.00 | 0.0200 |'
sed '$s/ok$/wrong/' ch09_demo/figures/cpu.csv >ch09_demo/figures/gpu-sweep.csv
for refusal in 'sizes sweep run .:not right' 'scaling:make record' 'model run bound slow:k:lacks' 'gain run quick absent:lacks' 'bogus:no such marker'; do
    printf '<!-- %s -->\n<!-- end -->\n' "${refusal%:*}" >ch09_demo/MEASUREMENTS.md
    ends 1 "${refusal##*:}" sh "$ladders" ch09_demo
done

printf 'device,gb_per_s,gflop_per_s\n"A <b> & c, d",10,100\n' >roof
head -n 1 a.csv >cpu.csv
cat >>cpu.csv <<'END'
filters gauss,8x8 noise,original,no,"A <b> & c, d",5,0,0.5,GB/s,,,0,ok
filters gauss,8x8 noise,quick,yes,"A <b> & c, d",1,0,2.5,GB/s,,,0,ok
hyperspectral ppi,8x8x8 scene iterations 1000,original,no,"A <b> & c, d",1,0,60,GFLOP/s,,,0,ok
END
awk -v svg=roof.svg -f "$figures/ladders.awk" -f "$TESTS/tools/roofline/roofline.awk" roof cpu.csv >shares
for words in '>quick 25.0%<' '>original 5.0%<' '>original 60.0%<' '>A &lt;b> &amp; c, d: 10 GB/s'; do
    check "the roofline says $words" grep -qF "$words" roof.svg
done
check "Gauss is memory-bound" grep -q '^gauss.* 4 operations.*bandwidth$' shares
check "PPI is compute-bound" grep -q '^ppi.* 500 operations.*arithmetic$' shares
finish
