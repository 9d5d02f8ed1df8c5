#!/bin/sh
# Chapter 4 from the command line, and its reading of text.
# shellcheck source=tests/check.sh
. "$TESTS/check.sh"

echo '{2, 15, 0, 9, 40, 11, 7, 3, 14, 6, 21, 5}' >slides.txt
shared_flags kth '' --k 5 slides.txt
prints 6 kth --k 5 slides.txt
prints '40 0 6' kth --k 12,1,5 slides.txt
prints 7 kth --median slides.txt
prints '40 21' kth --largest --k 1,2 slides.txt
printf '\377\377\377\377\2\0\0\0\0\0\200\77' >three.bin
prints '-1 2 1065353216' kth --raw i32 --k 1,2,3 three.bin
prints '4294967295' kth --raw u32 --k 3 three.bin
prints '1 nan' kth --raw f32 --k 2,3 three.bin
prints 50000 sh -c 'seq 100000 | kth --median -'

# reads TEXT SORTED [FLAGS]: the text holds exactly these numbers.
reads() {
    printf '%b' "$1" >list.txt
    sorted=$2
    shift 2
    count=$(($(echo "$sorted" | wc -w)))
    prints "$sorted" kth --variant reference --k "$(seq -s , $count)" "$@" list.txt
    ends 1 'out of range' kth --k $((count + 1)) "$@" list.txt
}
reads '3;1\t+2\r\n\r\n' '1 2 3'
reads '\0357\0273\0277["3", "1"]' '1 3'
reads '3,1,2' '1 2 3'
reads '3,10\n1,2,4\n' '1 2 3 4 10'
reads '0.5,1.5' '0.5 1.5'
reads 'height in cm\n171\n165\n' '165 171'
reads 'information, 2024\n5\n' '5'
reads '9007199254740993 9007199254740992' '9007199254740992 9007199254740993'
reads '2 -0 1e3 .5 -inf NaN' '-inf -0 0.5 2 1000 nan'
reads '1,5 2,25 1.000,5' '1.5 2.25 1000.5' --comma decimal
reads '1,234\n12,345,678.5\n' '1234 12345678.5' --comma thousands
reads '1,234\n' '1 234' --comma separator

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
refuses 'not a number' '\0342\0210\02225\n3\n' # a typeset minus sign is no title
refuses 'not a number' '1\n(5)\n'
refuses '--comma' '1,5 2,5'
refuses '--comma' '1,234\n2,345\n'
refuses '--comma' '"1,5","2,5"'
refuses 'this --comma' '1,23' --comma thousands
refuses 'this --comma' '1,5 2.5' --comma decimal
refuses '64 bits' '9223372036854775808'
refuses 'rounded' '9007199254740993 0.5'
refuses 'range' '1e999'
refuses '--raw' '1\0\0\0'
refuses '5 bytes' '12345' --raw i32
ends 2 'either' kth slides.txt
ends 2 'either' kth --k 1 --median slides.txt
ends 2 'from 1' kth --k 0 slides.txt
ends 2 'i32|u32' kth --median --raw int slides.txt
finish
