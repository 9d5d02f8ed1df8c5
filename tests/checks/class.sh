#!/bin/sh
# The points for given times, and `make grade LABS=` on a class with each kind of submission.
# shellcheck source=tests/lib/checker.sh
. "$TESTS/lib/checker.sh"
chapter=top/ch02_histogram solution=top/tests/solutions/ch02_histogram base=$solution/stage_1

for row in '1 100' '15 100' '15.1 90' '30 90' '70 80' '200 70' '500 60' '3000 55' '3001 50'; do
    prints "points ${row#* } of 100" checker points top/tests/tools/checker/points.txt "${row% *}" 10
done
printf '\357\273\277# mine\r\nwithin 4 1\r\n\r\nright 7 # a note\r\nwithin 2 3\r\n' >own.txt
prints 'points 10 of 10' checker points own.txt 2 1
prints 'points 8 of 10' checker points own.txt 3 1
for text in 'right 50\nwithin 1,25 50' 'right fifty' 'right 5\nright 6' 'within 2 5' 'right 5\nwithin 0 5'; do
    printf '%b\n' "$text" >bad.txt
    ends 1 "bad.txt: .*right 50" checker points bad.txt 1 1
done

student wrong 's/divide_up(length, 256)/MAX(length \/ 256, 1)/'
student copied 's/first/one/g; s/second/two/g; s/divide_up(length, 256)/MAX(length \/ 256, 1)/; s/^  */ /'
edit class/copied/lab.cl 's/counts/table/g'
before_launch hangs 'for (volatile int i = 0;; i = 1) {}'
before_launch crashes '*(volatile int *)(uintptr_t)(length \& 0) = 0;'
before_launch exits 'exit(0);'
before_launch typo 'nonsense;'
before_launch spoils '((char *)a->pixels)[0] ^= 1;'
student leaks 's/{first, second, bins/{first, bins/'
student frees-twice 's/{first, second, bins/{first, first, second, bins/'
student one-item 's/XY(divide_up(length, 256), 1), XY(256, 1)/XY(1, 1), XY(1, 1)/'
edit class/one-item/lab.cl '/size_t i =/d; s/if (i < length)/for (uint i = 0; i < length; i++)/; s/atomic_inc(&\(.*\));/\1++;/'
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
student decoy 's/^    release(/joint_histogram_reference(a, b, counts);\
&/'
student smuggles 's/^    CHECK(clEnqueueFillBuffer.*/joint_histogram_reference(a, b, counts);\
CHECK(clEnqueueWriteBuffer(device->queue, bins, CL_TRUE, 0, bytes, counts, 0, NULL, NULL));/'
edit class/smuggles/lab.cl 's/i < length/i > length + 999/'
mkdir -p class/empty class/starter 'class/right, zipped' 'lab 2' class/__MACOSX
cp "$chapter/lab/host.c" "$chapter/lab/lab.cl" class/starter
for file in host.c calls.h lab.cl; do # as Windows saves them, with a header that must be ignored
    { printf '\357\273\277' && sed 's/$/\r/' "$solution/$file"; } >"lab 2/$file"
done
echo '#error not mine' >'lab 2/lab.h'
zip -qr 'class/right, zipped/lab 2.zip' 'lab 2'
echo 'A list of the class' >class/names.txt

ends 0 'passing over .*names.txt' make -C "$chapter" grade BUILD="$PWD/build" LABS="$PWD/class" GRADES="$PWD/grades.csv" TIMEOUT=10
has_rows grades.csv <<'END'
student,result,points,ms,solution_ms,same_as,races,detail,device,model_ms,simulator$
"./right, zipped",passed,100,[0-9.]*,[0-9.]*,the solution,none,.*,0\.1[0-9]*,Oclgrind [0-9]
"./one-item",passed,50,
"./leaks",passed,50,.*does not release
"./wrong",wrong result,0,,,"./copied",
"./copied",wrong result,0,,,"./wrong",
"./hangs",timeout,0,,,,
"./crashes",crash,0,,,,
"./exits",crash,0,,,,.*must return instead
"./typo",does not build,0,,,,.*host.c:[0-9]*:.*nonsense
"./spoils",writes to its input,0,,,,
"./frees-twice",crash,0,,,.*has released
"./host-only",not done on the device,0,,,,
"./decoy",not done on the device,0,,,,.*even if no kernel runs
"./smuggles",not done on the device,0,,,,.*uploads the answer
"./empty",no host.c,0,,,,
"./starter",wrong result,0,,,the starter,
END
check "the CSV has a row a folder" test "$(lines grades.csv)" = 17
check "each has its feedback" test "$(grep -l '^points' grades-feedback/*.txt | wc -l)" = 16
check "the feedback names an edited lab.h" grep -q 'lab.h has been edited' 'grades-feedback/right, zipped.txt'
check "the feedback is of the graded run" grep -qx "model_ms $(grep '^"./leaks' grades.csv | rev | cut -d , -f 2 | rev)" grades-feedback/leaks.txt

export OCLGRIND=no-such-program
student slow
says 0 LAB=class/slow '^PASSED' 'make setup EXTRAS=oclgrind' '^points 50 of 100$'
ends 1 'need the GPU model' env LABS=class GRADES=grades.csv checker grade build "$chapter"
export CLOCK=device
says 0 'LAB=class/slow + POINTS=any-speed.txt' '^points 100 of 100$'
printf 'right 50\nwithin 1e-9 50\n' >no-speed.txt # nothing is as quick as this asks
says 0 'LAB=class/slow + POINTS=no-speed.txt' '^points 50 of 100$'
ends 1 'no device matches' env OPENCL_DEVICE=none LABS=class GRADES=grades.csv checker grade build "$chapter"
check "a failed run leaves the old CSV" test "$(lines grades.csv)" = 17
ends 1 "chapter's folder" env LAB=class/slow checker check build "$chapter" top/ch01_filters
check "no submission's copy is left" test -z "$(find build/ch02_histogram/ -name 'submission-*')"
finish
