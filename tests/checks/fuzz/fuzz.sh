#!/bin/sh
# fuzz.sh BUILD NAME...: builds each tests/NAME/fuzz.c with libFuzzer, ASan and UBSan, and runs it for
# $FUZZ_SECONDS; or else for $FUZZ_RUNS inputs from a fixed seed.
set -eu
mkdir -p "$1/fuzz"
out=$(cd "$1/fuzz" && pwd)
shift
cd "$(dirname "$0")/../../.."
top=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM

# seeds TEXT...: the first inputs, which the fuzzer changes and joins.
seeds() {
    for text in "$@"; do
        number=$((number + 1))
        printf '%b' "$text" >"$scratch/$name/seed$number"
    done
}

for name in "$@"; do
    mkdir "$scratch/$name"
    number=0
    case $name in
    common)
        sources=
        seeds 'P1 3 1\n101' 'P2\n# c\n2#a\n1 30#b\n0 7 300' 'P3 1 1 255 10 200 30' 'P4 2 2\n\0200@' \
            'P5\r\n2 1\r\n255\r\nABP5 1 1 255#c\n\nA' 'P5 1 1 4095 \01\02' 'P6 1 1 65535 abcdef'
        ;;
    ch04_kth)
        sources="-DLOOK_AHEAD=128 $name/tool/numbers.c $name/tool/list.c $name/tool/numeral.c"
        sources="$sources $name/tool/table.c $name/tool/text.c"
        seeds 'title\n{2, -15, 0.5e3}\r\n' '"1,5","2.000,25"\n' 'name;cm\n"A ""b""";171\nC;1,234.5\n' \
            '\0377\03761\0,\00002\0\n\0' '\0342\0210\02225\0302\0240-inf NaN 9007199254740993' '[[1,\t2],\n[3,\t4]]'
        ;;
    ch06_hyperspectral)
        sources="$name/tool/envi.c $name/tool/cube.c $name/tool/purity.c"
        size='ENVI\nsamples = 3\nlines = 2\nbands = 2\n'
        seeds "${size}data type = 5\ninterleave = bil\nbyte order = 1\nbbl = {1,\n; c\n0}\nmap info = {UTM, 1}" \
            "${size}data type = 12\r\ninterleave = BSQ\r\nheader offset = 4\nwavelength = {1, 2}\nx start = 1" \
            "${size}data type = 4\ninterleave = bip\ndata ignore value = -9\nfile type = ENVI\nfile compression = 0"
        ;;
    esac
    cd "$top"
    options="-std=c11 -D_GNU_SOURCE -Icommon -Icommon/tool -Itests/checks/fuzz -I$name -I$name/tool -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all"
    # shellcheck disable=SC2086 # several words
    {
        "${FUZZ_CC:-clang}" $options -c tests/checks/fuzz/hooks.c -o "$out/hooks.o"
        "${FUZZ_CC:-clang}" $options -include tests/checks/fuzz/hooks.h "tests/$name/fuzz.c" $sources \
            common/base.c common/raw.c common/pgm.c common/tool/paths.c "$out/hooks.o" -lm -o "$out/$name"
    }
    cd "$scratch"
    limit=-max_total_time=${FUZZ_SECONDS:-600}
    [ -z "${FUZZ_RUNS:-}" ] || limit="-runs=$FUZZ_RUNS -seed=1"
    # shellcheck disable=SC2086
    if ! "$out/$name" $limit -max_len=2048 -timeout=10 -close_fd_mask=3 -artifact_prefix="$out/$name-" \
        "$name" 2>"$out/$name.log"; then
        tail -n 40 "$out/$name.log"
        echo "FAILED: $name. To see it again, run $out/$name on the file that is named above."
        exit 1
    fi
    echo "fuzz $name: $(tail -n 1 "$out/$name.log")"
done
