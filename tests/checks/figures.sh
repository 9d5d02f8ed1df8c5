#!/bin/sh
# `make figures`: its charts and tables show the CSV's times, and those in the chapters are current.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"
unset CPU_CSV GPU_CSV
ladders=$TESTS/tools/figures/ladders.sh

for chapter in "$TESTS"/../ch0*; do
    name=${chapter##*/}
    mkdir -p "$name/figures"
    cp "$chapter/README.md" "$name"
    cp "$chapter"/figures/*.csv "$name/figures"
    ends 0 '' sh "$ladders" "$name"
    ends 0 '' sh "$TESTS/tools/figures/pictures.sh" "$BUILD" "$name"
    check "$name/README.md has a ladder" grep -q '^<!-- ladder ' "$name/README.md"
    for file in "$name/README.md" "$name"/figures/*.svg; do
        check "$file is current; run make figures" cmp -s "$file" "$TESTS/../$file"
    done
    shown=$(grep -o 'figures/[a-z-]*\.[ps][nv]g' "$name/README.md" | sort -u | xargs)
    check "$name shows '$shown', which must be all that is made" \
        test "$shown" = "$(cd "$name" && find figures -name '*.[ps][nv]g' | sort | xargs)"
done

mkdir -p ch09_demo/figures
printf 'above\n<!-- ladder run -->\nold\n<!-- end -->\nbelow\n' >ch09_demo/README.md
cat >a.csv <<'END'
command,input,variant,is_fast,device,compute_ms,with_transfers_ms,rate,unit,vs_reference,vs_original,checked
demo run,8x8 noise,reference,no,"host",12345.6,0,0,GB/s,,,ok
demo run,8x8 noise,original,no,"A <b> & c, d",50,0,0,GB/s,,,ok
demo run,8x8 noise,slow,no,"A <b> & c, d",99.99,0,0,GB/s,,,ok
demo run,8x8 noise,quick,yes,"A <b> & c, d",0.04,0,0,GB/s,,,ok
other,8x8 noise,original,no,"A <b> & c, d",1,0,0,GB/s,,,wrong
END
sed 's/,0.04,/,2.5,/; s/8x8/8x9/' a.csv >b.csv
ends 0 '' env CPU_CSV=a.csv GPU_CSV=b.csv sh "$ladders" ch09_demo
cat >expected <<'END'
above
<!-- ladder run -->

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

printf 'device,gb_per_s,gflop_per_s\n"A <b> & c, d",10,100\n' >roof
head -n 1 a.csv >cpu.csv
cat >>cpu.csv <<'END'
filters gauss,8x8 noise,original,no,"A <b> & c, d",5,0,0.5,GB/s,,,ok
filters gauss,8x8 noise,quick,yes,"A <b> & c, d",1,0,2.5,GB/s,,,ok
hyperspectral ppi,8x8x8 scene iterations 1000,original,no,"A <b> & c, d",1,0,60,GFLOP/s,,,ok
END
awk -v svg=roof.svg -f "$TESTS/tools/figures/ladders.awk" -f "$TESTS/tools/roofline/roofline.awk" roof cpu.csv >shares
for words in '>quick 25.0%<' '>original 5.0%<' '>original 60.0%<' '>A &lt;b> &amp; c, d: 10 GB/s'; do
    check "the roofline says $words" grep -qF "$words" roof.svg
done
check "Gauss is memory-bound" grep -q '^gauss.* 4 operations.*bandwidth$' shares
check "PPI is compute-bound" grep -q '^ppi.* 500 operations.*arithmetic$' shares
finish
