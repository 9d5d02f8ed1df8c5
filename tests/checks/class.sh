#!/bin/sh
# The points for given times, and `make grade LABS=` on a class with each kind of submission.
# shellcheck source=tests/lib/checker.sh
. "$TESTS/lib/checker.sh"
chapter=top/ch02_histogram solution=top/tests/solutions/ch02_histogram
export OCLGRIND=no-such-program

for row in '1 100' '12.5 100' '12.6 90' '20 90' '30 80' '50 70' '100 60' '101 50'; do
    prints "points ${row#* } of 100" checker points top/tests/tools/checker/points.txt "${row% *}" 10
done
printf '\357\273\277# mine\r\nwithin 4 1\r\n\r\nright 7 # a note\r\nwithin 2 3\r\n' >own.txt
prints 'points 10 of 10' checker points own.txt 2 1
prints 'points 8 of 10' checker points own.txt 3 1
for text in 'right 50\nwithin 1,25 50' 'right fifty' 'right 5\nright 6' 'within 2 5' 'right 5\nwithin 0 5'; do
    printf '%b\n' "$text" >bad.txt
    ends 1 "bad.txt: .*right 50" checker points bad.txt 1 1
done

# student NAME [SCRIPT]: hands in the obvious answer, with a sed script's changes to its host.
student() {
    mkdir -p "class/$1"
    cp "$solution/obvious/host.c" "$solution/obvious/lab.cl" "class/$1"
    [ $# = 1 ] || edit "class/$1/host.c" "$2"
}
before_launch() {
    student "$1" "s/^    size_t group = 256/$2\\
&/"
}

student slow
student copied 's/first/one/g; s/second/two/g; s|^//.*|/* All my own work. */|; s/^  */ /'
edit class/copied/lab.cl 's/counts/table/g'
student wrong 's/round_up(length, group)/MAX(length \/ group, 1) * group/'
before_launch hangs 'for (volatile int i = 0;; i = 1) {}'
before_launch crashes '*(volatile int *)(uintptr_t)(length \& 1) = 0;'
before_launch exits 'void exit(int); exit(0);'
before_launch typo 'nonsense;'
before_launch spoils '((char *)a->pixels)[0] ^= 1;'
student leaks '/clReleaseMemObject(second)/d'
student frees-twice '/clReleaseMemObject(second)/p'
student host-only
cat >class/host-only/host.c <<'END'
#include "lab.h"
void joint_histogram(Device *device, const Image *a, const Image *b, uint32_t *counts) {
    for (int i = 0; i < 4096; i++)
        counts[i] = 0;
    for (size_t i = 0; i < image_count(a); i++)
        counts[image_get(a, i) / 4 * 64 + image_get(b, i) / 4]++;
}
END
student decoy 's/^    CHECK(clReleaseMemObject(first/joint_histogram_reference(a, b, counts);\
&/'
student smuggles 's/^    CHECK(clEnqueueFillBuffer.*/joint_histogram_reference(a, b, counts);\
CHECK(clEnqueueWriteBuffer(device->queue, bins, CL_TRUE, 0, bytes, counts, 0, NULL, NULL));/'
edit class/smuggles/lab.cl 's/i < length/i > length + 999/'
mkdir -p class/empty class/starter 'class/right, zipped/lab 2' class/__MACOSX
cp "$chapter/lab/host.c" "$chapter/lab/lab.cl" class/starter
for file in host.c lab.cl; do # as Windows saves them, with a header that must be ignored
    { printf '\357\273\277' && sed 's/$/\r/' "$solution/$file"; } >"class/right, zipped/lab 2/$file"
done
echo '#error not mine' >'class/right, zipped/lab 2/lab.h'
echo 'A list of the class' >class/names.txt

ends 0 'passing over .*names.txt' make -C "$chapter" grade BUILD="$PWD/build" LABS="$PWD/class" \
    GRADES="$PWD/grades.csv" POINTS="$PWD/any-speed.txt" TIMEOUT=10
cp grades.csv stderr
while read -r row; do
    check "the CSV has the row $row" grep -q -e "^$row" grades.csv
done <<'END'
student,result,points,ms,solution_ms,same_as,races,detail,device$
"./right, zipped",passed,100,[0-9.]*,[0-9.]*,the solution,
"./slow",passed,100,[0-9.]*,[0-9.]*,"./copied",
"./copied",passed,100,[0-9.]*,[0-9.]*,"./slow",
"./wrong",wrong result,0,,,,
"./hangs",timeout,0,,,,
"./crashes",crash,0,,,,
"./exits",crash,0,,,,.*must return instead
"./typo",does not build,0,,,,.*host.c:[0-9]*:.*nonsense
"./spoils",writes to its input,0,,,,
"./leaks",leaks a buffer,0,,,.*1 of the host's buffers
"./frees-twice",crash,0,,,.*has released
"./host-only",not done on the device,0,,,,
"./decoy",not done on the device,0,,,,.*even if no kernel runs
"./smuggles",not done on the device,0,,,,.*uploads the answer
"./empty",no host.c,0,,,,
"./starter",wrong result,0,,,the starter,
END
check "the CSV has a row a folder" test "$(lines grades.csv)" = 17

# Nothing is as quick as this asks, so it shows that a slow result earns only the points for right.
printf 'right 50\nwithin 1e-9 50\n' >no-speed.txt
says 0 'LAB=class/slow + POINTS=no-speed.txt' '^PASSED' '^points 50 of 100$'
ends 1 'no device matches' env OPENCL_DEVICE=none LABS=class GRADES=grades.csv checker grade build "$chapter"
check "a failed run leaves the old CSV" test "$(lines grades.csv)" = 17
ends 1 "chapter's folder" env LAB=class/slow checker check build "$chapter" top/ch01_filters

# A host may map its buffers, or give the device its own arrays.
student maps 's/^    CHECK(clEnqueueReadBuffer.*/uint32_t *found = clEnqueueMapBuffer(device->queue, bins, CL_TRUE, CL_MAP_READ, 0, bytes, 0, NULL, NULL, NULL);\
__builtin_memcpy(counts, found, bytes); CHECK(clEnqueueUnmapMemObject(device->queue, bins, found, 0, NULL, NULL));/
s/first = new_buffer(device, length)/first = clCreateBuffer(device->context, CL_MEM_USE_HOST_PTR, length, a->pixels, NULL)/
/WriteBuffer(device->queue, first/d'
says 0 LAB=class/maps '^PASSED'
student unrounded 's/round_up(length, group)/length/'
says 1 LAB=class/unrounded 'wrong work-group size' 'round the range up'
check "no submission's copy is left" test -z "$(find build/ch02_histogram/ -name 'submission-*')"
finish
