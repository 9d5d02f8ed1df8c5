#!/bin/sh
# What a lab's check says of a first hour's faults, and of those that only a GPU would show.
# shellcheck source=tests/lib/checker.sh
. "$TESTS/lib/checker.sh"
chapter=top/ch02_histogram base=top/tests/solutions/ch02_histogram/stage_1
export OCLGRIND=no-such-program

student wide 's/cl_uint length = (cl_uint)image_count(a), zero/size_t length = image_count(a); cl_uint zero/'
says 1 LAB=class/wide 'wrong kernel argument' "argument 2 of 'count' (length) is a uint of 4 bytes, but the host passes 8"
student bare 's/ARG(first)/((Arg){sizeof first, first})/'
says 1 LAB=class/bare 'wrong kernel argument' '&buffer, not buffer'
student array 's/ARG(first)/ARG(a->pixels)/'
says 1 LAB=class/array "cannot use the host's own arrays"
student dirty '/clEnqueueFillBuffer/d'
says 1 LAB=class/dirty 'wrong result' 'zero it first'
student ambiguous
edit class/ambiguous/lab.cl 's/a\[i\]/a[clamp(i, 0, (int)length - 1)]/'
says 1 LAB=class/ambiguous 'does not build' 'all its arguments in one type'
for name in step dot; do
    student $name "s/\"count\"/\"$name\"/"
    edit class/$name/lab.cl "s/void count/void $name/"
    says 1 LAB=class/$name 'does not build' 'name of a built-in function'
done
student misnamed 's/"count"/"counts"/'
says 1 LAB=class/misnamed "asks for the kernel 'counts', but the program has only: count"
before_launch event 'CHECK(clReleaseEvent(NULL));'
says 1 LAB=class/event CL_INVALID_EVENT

# A student's own files are used, and one that the host does not need does no harm.
student files 's/(cl_uint)image_count(a)/length_of(a)/; 1s/$/\
cl_uint length_of(const Image *image);/'
printf '#include "lab.h"\ncl_uint length_of(const Image *image) { return image_count(image); }\n' >class/files/length.c
cp "$base/host.c" class/files/old.c && echo 'nonsense' >class/files/notes.c
says 0 LAB=class/files '^PASSED' 'left out: .*notes.c'

# A host may map its buffers, give the device its own arrays, and wait later.
student maps 's/^    download(.*/uint32_t *found = clEnqueueMapBuffer(device->queue, bins, CL_FALSE, CL_MAP_READ, 0, bytes, 0, NULL, NULL, NULL);\
CHECK(clFinish(device->queue)); __builtin_memcpy(counts, found, bytes); CHECK(clEnqueueUnmapMemObject(device->queue, bins, found, 0, NULL, NULL));/
s/first = new_buffer(.*/first = clCreateBuffer(device->context, CL_MEM_USE_HOST_PTR, length, a->pixels, NULL);/'
edit class/maps/calls.h '/WriteBuffer/s/CL_TRUE/CL_FALSE/'
says 0 LAB=class/maps '^PASSED'
edit class/maps/host.c 's/CHECK(clFinish(device->queue));//'
says 1 LAB=class/maps 'wrong result'
student hasty
edit class/hasty/calls.h '/ReadBuffer/s/CL_TRUE/CL_FALSE/'
says 1 LAB=class/hasty 'does not wait for a transfer' 'returned before its read'
before_launch reuses 'CHECK(clEnqueueWriteBuffer(device->queue, bins, CL_FALSE, 0, 4, \&zero, 0, NULL, NULL)); *(volatile cl_uint *)\&zero = 1;'
says 1 LAB=class/reuses 'does not wait for a transfer' 'before the write from it'

# The work in a call's arguments is on the clock, so this host is caught doing the whole of it.
student argument 's/^    download(.*/CHECK(clEnqueueReadBuffer(device->queue, bins, CL_TRUE, 0, bytes, ({ for (int i = 0; i < 20; i++) joint_histogram_reference(a, b, counts); counts; }), 0, NULL, NULL));/'
says 1 LAB=class/argument 'not done on the device' "host's own code takes"

student unrounded
edit class/unrounded/calls.h 's/{groups\[0\] \* group\[0\]/{groups[0] * group[0] + 1/'
says 1 LAB=class/unrounded 'wrong work-group size' 'round the range up'
student large 's/256/2048/g'
says 1 LAB=class/large 'wrong work-group size' 'max_group is 1024'
base=top/tests/solutions/ch02_histogram/stage_2
student greedy
edit class/greedy/lab.cl 's/table\[4096\]/table[8193]/; s/b\[i\] \/ 4\]/b[i] \/ 4 + length \/ 2000000000 * 4097]/'
says 1 LAB=class/greedy 'too much local memory' 'max_local is 32768'

# This host stands in for a driver that crashes on right code, unless it builds in another way.
export OCLGRIND=oclgrind
base=top/tests/solutions/ch02_histogram/stage_1
before_launch driver 'if (*device->name != '"'O'"' \&\& !getenv("POCL_WORK_GROUP_METHOD")) abort();'
says 0 'LAB=class/driver + CASE=1' '^PASSED'
edit class/driver/host.c 's/ && !getenv("POCL_WORK_GROUP_METHOD")//'
says 1 LAB=class/driver 'the driver crashed' 'your code is not at fault'
check "a driver's fault gives no score" test -z "$(grep '^points' stdout)"

# Both are right on PoCL as it is. The first relies on the order of atomics, and the second lacks a barrier.
chapter=top/ch04_kth base=top/tests/solutions/ch04_kth/stage_2
student order
edit class/order/lab.cl 's/^    uint sum = scan_group(flag, sums);/    sums[0] = 0; barrier(CLK_LOCAL_MEM_FENCE); uint sum = flag ? atomic_inc(sums) + 1 : 0;/'
says 1 LAB=class/order 'wrong result' 'in reverse order'
student barrier 's/^    release(/if (*device->name == '"'O'"') exit(1);\
&/'
edit class/barrier/lab.cl '/for (uint span/{n;d;}'
edit class/barrier/lab.cl 's/^        own += item >= span.*/&\
        barrier(0);/'
says 1 LAB=class/barrier 'race or stray access' 'data race'
finish
