#!/bin/sh
# Chapter 4 from the command line, and its reading of text.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"

echo '{2, 15, 0, 9, 40, 11, 7, 3, 14, 6, 21, 5}' >slides.txt
shared_flags kth '' --k 5 slides.txt
prints 6 kth --k 5 slides.txt
prints '40 0 6' kth --k 12,1,5 slides.txt
prints 8 kth --median slides.txt
prints '40 21' kth --largest --k 1,2 slides.txt
printf '\377\377\377\377\2\0\0\0\0\0\200\77' >three.bin
prints '-1 2 1065353216' kth --raw i32 --k 1,2,3 three.bin
prints '4294967295' kth --raw u32 --k 3 three.bin
prints '1 nan' kth --raw f32 --k 2,3 three.bin
prints 50000.5 sh -c 'seq 100000 | kth --median -'
ends 1 'K = 13 is out of range.* 12' kth --k 1,13 slides.txt
check "a K out of range prints no other" test ! -s stdout

hosts 0 ''
check "the host solves the slides' example" grep -q 'smallest is 6$' stdout
printf '\377\377\377\177\0\0\0\200' >extremes.bin
seq 100000 | head -c 400000 >digits.bin
for case in 'three.bin 1' 'extremes.bin 1' 'extremes.bin 2' 'digits.bin 1' 'digits.bin 61803'; do
    hosts 0 '' "${case% *}" "${case#* }"
done
hosts 1 'from 1 to 3' three.bin 4
hosts 1 '42 bytes' slides.txt 1
hosts 1 'and a K' three.bin
host_catches kth_1_original.cl 's/flags->m = m/flags->m = m + 1/'

cat >expected <<'END'
round 1: N = 12, K = 5
  chunks {2, 15, 0, 9} {40, 11, 7, 3} {14, 6, 21, 5}
  medians M = {2, 7, 6}
  pivot m = 6
  s1 = {2, 0, 3, 5}
  s2 = {6}
  s3 = {15, 9, 40, 11, 7, 14, 21}
  K falls in s2, so the answer is 6
END
prints 6 kth --k 5 --units 3 --trace slides.txt
check "the trace of the slides' example" cmp -s expected stderr
prints 6 kth --k 5 --units 3 --trace --variant original --time --repeat 2 slides.txt
check "--repeat traces once" test "$(grep -c round stderr)" = 1
prints 15 kth --k 10 --units 3 --trace slides.txt
check "the rounds for K = 10" test "$(grep -e round -e medians stderr | xargs)" = \
    "round 1: N = 12, K = 10 medians M = {2, 7, 6} round 2: N = 7, K = 5 medians M = {9, 11, 14} \
round 3: N = 4, K = 2 medians M = {15, 40, 14}"
seq 100000 >long.txt
ends 0 's1 = {1, 2, .* in all}' kth --k 50000 --trace long.txt
check "the trace of a long list is short" test "$(wc -c <stderr)" -lt 100000
ends 0 'pivot m = 50001' kth --k 50000 --trace --variant partition long.txt
ends 0 'pass 6: K = 1 among the keys 800000000000c350 to 800000000000c350' \
    kth --k 50000 --trace --variant radix long.txt
ends 0 'below, 1 at low, .* between, 1 at high' kth --k 50000 --trace --variant fast long.txt
ends 2 'Q of --variant original' kth --k 5 --units 3 --variant fast slides.txt
ends 2 'has none' kth --k 5 --trace --variant reference slides.txt
ends 2 'from 1' kth --k 5 --units 0 slides.txt

# Kernels that do nothing must not hang the host, nor yield an answer.
cat >idle.cl <<'END'
kernel void Kelem(global int *v, global int *copy, global int *m, uint q, global int *search) {}
kernel void Median(global int *v, global int *m, uint q, global int *search) {}
kernel void count_digits(global int *values, global int *counts, global int *search) {}
kernel void choose_digit(global int *counts, global int *search) {}
END
ends 1 'neither found' kth --k 5 --variant original --kernel idle.cl slides.txt
ends 1 'without finding' kth --k 5 --variant radix --kernel idle.cl slides.txt

# Texts longer than the reader's window, whose every number, sign and line end must survive.
seq 1500000 >long.txt
prints '1 750000 1500000' kth --variant reference --k 1,750000,1500000 long.txt
prints 750000.5 sh -c 'paste -s -d , long.txt | kth --variant reference --median -'
awk '{ printf "\342\210\222%d\302\240\r\n", $1 }' long.txt >signs.txt
prints '-1500000 -750001 -1' kth --variant reference --k 1,750000,1500000 signs.txt
prints -750000.5 sh -c 'iconv -f UTF-8 -t UTF-16 signs.txt | kth --variant reference --median --column 1 -'
echo end >>signs.txt
ends 1 "line 1500001: 'end'" kth --median signs.txt
ends 1 'is text' kth --median --raw u32 long.txt
head -c 10000000 long.txt | tr '\n' '\1' >long.bin
ends 0 '' kth --variant reference --raw u32 --k 1,999999,2500000 long.bin
prints "$(xargs <stdout)" sh -c 'cat long.bin | kth --variant reference --raw u32 --k 1,999999,2500000 -'
head -c 5000000 /dev/zero | tr '\0' 0 >zeros.txt
ends 1 'more than 1048576 characters' kth --median zeros.txt

# reads TEXT SORTED [FLAGS]: the text holds exactly these numbers.
reads() {
    printf '%b' "$1" >list.txt
    sorted=$2
    shift 2
    count=$(($(echo "$sorted" | wc -w)))
    prints "$sorted" kth --variant reference --k "$(seq $count | paste -s -d , -)" "$@" list.txt
    ends 1 'out of range' kth --k $((count + 1)) "$@" list.txt
}
reads '3;1\t+2\r\n\r\n' '1 2 3'
reads '\0357\0273\0277["3", "1"]' '1 3'
reads '3,1,2' '1 2 3'
reads '3,10\n1,2,4\n' '1 2 3 4 10' --column all
reads '0.5,1.5' '0.5 1.5'
reads 'height in cm\n171\n165\n' '165 171'
reads 'information, 2024\n5\n' '5'
reads '9007199254740993 9007199254740992' '9007199254740992 9007199254740993'
reads '2 -0 1e3 .5 -inf NaN' '-inf -0 0.5 2 1000 nan'
reads '1,5 2,25 1.000,5' '1.5 2.25 1000.5' --comma decimal
reads '1,234\n12,345,678.5\n' '1234 12345678.5' --comma thousands
reads '1,234\n' '1 234' --comma separator
reads ',5 1,5, 2,5' '0.5 1.5 2.5' --comma decimal
reads '"1,234",5,678\n9,10,11' '5 9 10 11 678 1234' --comma thousands --column all
reads 'He said "hi", twice\n1,5\n' '1.5' --comma decimal
reads '100,200,300,400,500,600,700,800' '100 200 300 400 500 600 700 800'
reads '"1,2,3"' '1 2 3'
reads '-9223372036854775808 +0009223372036854775807' '-9223372036854775808 9223372036854775807'
reads '9007199254740992 5. 1E-2 +Infinity 5e-324' '4.94065645841247e-324 0.01 5 9007199254740992 inf'
reads '\0342\0210\02225\0302\0240\n\0342\0200\02343\0342\0200\0235' '-5 3' # typeset signs
reads '\0377\0376a\0000\n\0000\0022\00425\0000 \00003\0000' '-5 3' # UTF-16, both ways round
reads '\0376\0377\00007\0000\n' '7'
reads '# notes\r\rsep=;\r"Height\n(cm)"\r2\r1\r\0032' '1 2'
reads '\0303\0216n\0304\0203l\0310\0233ime\n7\n' '7' # a title that starts with a letter beyond ASCII

reads '1 20 3\n  4   5 6  \n' '5 20' --column 2
reads 'id,height\r\n1,171\r\n2,165\r\n,\r\n' '165 171' --column 2
reads 'id,2023,2024\n1,5,6\n2,7,8\n' '5 7' --column 2
reads 'Report 2024\n1 2\n' '2' --column 2
reads 'name,height\nAna,171\n"Smith, ""J""\nJr",165\n3M,180\na 5" pipe,2\n' '2 165 171 180' --column 2
reads '"Ana",171\n"Bob","165"\n' '165 171' --column 2
reads 'date\tmm\n2024-01-01\t0.5\n2024-01-02\t\n2024-01-03\t2\n' '0.5 2' --column 2
ends 0 'empty cells are left out: 1, the first in line 3' kth --median --column 2 list.txt
reads 'name,cm\nA;\tB,1\nC,2\nD,3\n' '1 2 3' --column 2
reads 'Heights, all\n1 2\n' '2' --column 2
reads '1,,3\n4,5,6\n' '3 6' --column 3
reads '[[1, 2],\n [3, 4]]' '2 4' --column 2
reads 'a;b\n1,5;2,25\n3;1.000,5\n' '2.25 1000.5' --column 2 --comma decimal
reads '1,5 2,5\n3,5 4\n' '2.5 4' --column 2 --comma decimal
reads '7,"1,234"\n8,999\n' '999 1234' --column 2 --comma thousands
reads '1,234\n2,345\n' '1 2' --column 1 --comma separator
printf 'a b\n1 2\n3 4\n' >table.txt
ends 0 'line 1 is taken as a title' kth --median --column all table.txt
printf 'Ana;171\nBob;1.165\n' >table.txt
ends 1 'line 2: .*thousands here; give --comma decimal' kth --median --column 2 table.txt
prints 1165 kth --k 2 --column 2 --comma decimal table.txt
prints 1.165 kth --k 1 --column 2 --comma separator table.txt
echo '1.165 0.125' >table.txt
prints 0.125 kth --k 1 table.txt
check "another fraction settles what a point is" test ! -s stderr

refuses() {
    printf '%b' "$2" >list.txt
    pattern=$1
    shift 2
    ends 1 "list.txt: .*$pattern" kth --median "$@" list.txt
}
refuses 'no numbers' ''
refuses 'no numbers' 'title\n\n'
refuses "line 3: 'three'" '1\n2\nthree\n'
refuses "line 1: '12kg'" '12kg\n13\n'
refuses "line 3: 'x'" '1\r2\r\nx'
refuses 'not a number' '\0342\0200\02235\n3\n' # a dash is no minus sign, and no title
refuses 'not a number' '\0302\02435\n3\n'      # nor is a pound sign
refuses 'not a number' '1\0302\0240234'        # 1 234, with a fixed space
for word in "1'234" 0x10 1e 1e+ - . 1.2.3 5% 2024-01-01 1_000 --1 infinite NA; do
    refuses "line 2: '$word' is not a number" "1\n$word\n"
done
refuses 'starts with a word is a title' 'x = [1, 2, 3]'
refuses 'not a number' '1\n(5)\n'
refuses '--comma' '1,5 2,5'
refuses '--comma' '1,234\n2,345\n'
refuses '--comma' '"1,5","2,5"'
refuses 'this --comma' '1,23' --comma thousands
refuses 'this --comma' '1,5 2.5' --comma decimal
refuses '--comma' '"1,234",5,6,7'
refuses '--comma' '1.234.567,8'
refuses 'this --comma' '0.123' --comma decimal
refuses 'this --comma' '"1,5",1.234' --comma decimal
refuses '--comma' '1,234\n2,345\n' --column 1
refuses '--comma' '1,5 2,5\n' --column 2
refuses '--comma' '1,5;2,5\n' --column 2
refuses 'line 2: has no column 3' '1,2,3\n4,5\n' --column 3
refuses 'line 2: has 4 cells' 'Ana,25,171\nSmith, J,30,180\n' --column 3
refuses 'line 3: starts with a word' '1,20\n2,30\nAll,50\n' --column 2
refuses "line 4: 'NA'" '"a\nb",1\nc,2\nd,NA\n' --column 2
refuses "line 2: '12kg'" 'name,mass\nAna,12kg\nBob,13\n' --column 2
refuses "'1 234' is not" '5;1 234\n' --column 2
refuses 'a line for each row' '[[1, 2], [3, 4]]' --column 2
refuses 'no numbers in its column' 'Ana,171\n' --column 1
refuses 'cut short' '\0377\03761'
refuses 'NumPy' '\0223NUMPY\01\0v\0{}' --raw i32
refuses 'line 1: .*rounded' '9007199254740993\n0.5'
refuses 'line 2: .*rounded' '0.5\n9007199254740993'
refuses 'range' '1e-999'
refuses '64 bits' '18446744073709551617'
refuses '64 bits' '9223372036854775808'
refuses 'range' '1e999'
refuses '--raw' '1\0\0\0'
refuses '5 bytes' '12345' --raw i32

# Exports of pandas and R, totals and missing values.
reads ',0\n0,12.5\n1,7.5\n2,30.5\n' '7.5 12.5 30.5' --column 2
reads 'Sales\r\n\t2023\t2024\r\nAna\t5\t6\r\nBob\t7\t8\r\n' '6 8' --column 3
reads '"","1"\n"1",4\n"2",5\n' '4 5' --column 2
reads ',5\n,6\n' '5 6' --column 2       # every corner is empty
reads 'a,b\n,5\n1,6\n' '5 6' --column 2 # and this one is below the heading
refuses "line 1: .*R's" '[1] 52 47 61\n'
refuses "line 1: .*R's" '[1,]  5 6\n[2,]  7 8\n'
reads '[[1]\n [2]] [3]\n' '1 2 3'
refuses 'line 2: has 2 cells' '950\n1 200\n2 400\n' --column 1
refuses 'line 2: has 1 cells' '1 200\n950\n' --column 1
refuses 'spaces within its numbers' '950\n1 200\n'
echo '1 200 30' >list.txt
prints 30 kth --median list.txt
for label in Total '"Grand total"' SUM Total:; do
    refuses 'line 4: is a row of totals' "item,kind,amount\nbolts,a,1.5\nnuts,b,2\n$label,,3.5\n" --column 3
done
reads 'firm,staff\nTotal SA,5\nSumitomo,6\n' '5 6' --column 2
refuses "line 2: 'n/a'.*--skip-missing" 'item,amount\nbolts,n/a\nnuts,4\nwashers,9\n' --column 2
refuses "line 2: 'lots'" 'item,amount\nbolts,lots\nnuts,4\nwashers,9\n' --column 2
refuses "line 2: 'NA'" 'x\nNA\n3\n'
reads 'Stock,today,\n# of,parts,\nitem,amount,kind\nnuts,4,a\n' '4' --column 2
reads 'Made,today\r\n\r\nitem,amount\r\nnuts,4\r\n' '4' --column 2
refuses "line 2: 'lots'" 'item,amount\r\nbolts,lots\r\nnuts,4\r\n' --column 2
reads 'NA,EU\n1,5\nNA,6\n2,7\n' '5 6 7' --column 2
printf '10\nNaN\n20\nNaN\n30\n' >list.txt
ends 1 'NaN values: 2; .*--skip-missing' kth --median list.txt
prints 30 kth --k 3 list.txt
check "NaN is counted" grep -q 'NaN values: 2; .*--skip-missing' stderr
prints 20 kth --median --skip-missing list.txt
reads '#N/A 9007199254740993 NA, n/a -nan;1' '1 9007199254740993' --skip-missing
ends 0 'left out: 4, the first in line 1' kth --median --skip-missing list.txt
reads '"","x"\n"1",4.5\n"2",NA\n"3",\n"4",9.5\n' '4.5 9.5' --column 2 --skip-missing
ends 0 'left out: 2, the first in line 3' kth --median --column 2 --skip-missing list.txt
refuses 'no numbers' 'NA NaN' --skip-missing
reads '\0377\0377\0377\0377\0\0\0200\077\0\0\0300\0177\0\0\0\0100' '1 2' --raw f32 --skip-missing
ends 0 'NaN values: 2; they count' kth --k 1 --raw f32 list.txt
reads '\0377\0376a\0000\0075\0330\0000\0336\n\00007\0000' '7' # a title with an emoji, in UTF-16
for line in abc '' NA; do
    ends 1 '16 MiB without a number' sh -c "{ echo x; yes '$line'; } | kth --median --skip-missing -"
done

# A table is never one list unasked, and a row of data never a title.
for text in '1 2\n3 4\n' 'time,value\n1.5,870\n' '[[1, 2],\n[3, 4]]' 'a;b\n1;\n2;\n'; do
    refuses 'is a table.*--column all' "$text"
done
reads 'time,value\n#DIV/0!,1200\n1.5,870\n' '870 1200' --column 2
reads '#VALUE!,1200\n1.5,870\n' '870 1200' --column 2
reads 'time,value\nstart,1200\n1.5,870\n2,5\n' '5 870 1200' --column value
reads 'Ana,1985\nBob,1990\n' '1985 1990' --column 2
refuses "line 1: '#DIV/0!'" '#DIV/0!\n5\n'
refuses 'line 1: may be a heading or data' 'start,1200\n1.5,870\n2,5\n' --column 2
refuses 'line 1: may be a heading or data' 'name,2023\nAna,5\nBob,6\n' --column 2
reads 'name,2023\nAna,5\nBob,6\n' '5 6' --column 2023
reads 'Survey\n\n"id";"Height (cm)"\n1;171\n2;165\n' '165 171' --column 'height (cm)'
reads '# x y\n1 2\n3 4\n' '2 4' --column y
reads 'cm,kg\n171,650\n165,700\n' '165 171' --column cm
refuses "no column is headed 'kg'" 'id,cm\n1,171\n' --column kg
refuses 'two columns are headed' 'cm,cm\n1,171\n' --column cm
refuses 'line 2: has 3 cells and the heading has 2' '"height" "weight"\n"1" 170 65\n' --column 2
refuses 'line 2: has 2 cells and the heading has 3' 'Time (s) Volts\n1 2\n' --column '(s)'
refuses 'line 2: has 5 cells and the heading has 3' 't,mean,max\n1,12,5,40,25\n' --column 3
refuses 'line 3: has 2 cells and the heading has 3' 'a,b,c\r\r\n1,2\r\r\n' --column 2
refuses 'line 4: is a row of totals or means' ' ,Label,Area\n1,,120\n2,,150\n3,Mean,135\n' --column 3
reads 'id,rating,n\n1,good,3\n2,average,5\n' '3 5' --column n
refuses 'thousands here' 'a\tb\n1,5\t1.234\n2,5\t2.345\n' --column 2
refuses 'thousands here' '950\n1.200\n'
reads '1.750\n1.825\n' '1.75 1.825'
reads '3.142 2.718 1' '1 2.718 3.142'

# percentiles LIST PERCENTS EXPECTED, as NumPy gives them
percentiles() {
    echo "$1" >list.txt
    prints "$3" kth --variant reference --percentile "$2" --largest list.txt
}
percentiles '4 2 3 1' 0,25,50,99.9,100 '1 1.75 2.5 3.997 4'
percentiles '-4 -3' 50 -3.5
percentiles '-1 0' 50,75 '-0.5 -0.25'
percentiles '9223372036854775807 9223372036854775804' 50 9223372036854775805.5
percentiles '9223372036854775807 -9223372036854775808' 50 -0.5
percentiles '1e308 1.7e308 inf' 25,50,75 '1.35e+308 1.7e+308 inf'
percentiles "$(seq 0 1000)" 0.1,99.7 '1 997'
prints 2 kth --raw i32 --median three.bin
prints '532676609 2680160255.5' kth --raw u32 --percentile 25,75 three.bin
for percent in 101 -1 5,,6 '5,' nan 1e1 0x10; do
    ends 2 'from 0 to 100' kth --percentile $percent slides.txt
done

prints '7 0 40 7 2 3' kth --k 6,1,12,6,2,3 slides.txt
for case in '1,3,5,7,9,11 buckets' '6,7 neighbours'; do
    ends 0 "^variant ${case#* }$" kth --k "${case% *}" --time slides.txt
done
ends 0 '' kth --k 1,3,5,7,9 --time slides.txt
check "five ranks are five searches" test -z "$(grep '^variant \(buckets\|neighbours\)$' stderr)"

sparse huge.bin $((8192 << 20))
capped 1 'limit' kth --median --raw i32 huge.bin
capped 1 'not plain text' kth --median huge.bin
ends 2 'either' kth slides.txt
ends 2 'either' kth --k 1 --median slides.txt
ends 2 'from 1' kth --k 0 slides.txt
ends 2 'i32|u32' kth --median --raw int slides.txt
ends 2 'for text' kth --median --raw i32 --column 1 three.bin
ends 2 'from 1' kth --median --column 0 slides.txt
finish
