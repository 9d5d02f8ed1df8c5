#!/bin/sh
# Prints a C file that holds the given kernel files as strings, so that a program needs no files.
# Those of kernels/ and kernels/include/ go by their bare names.
set -eu
echo '#include "device.h"'
echo 'const KernelFile kernel_files[] = {'
for file in "$@"; do
    name=${file#kernels/}
    echo "{\"${name#include/}\", (const char *)(const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0}};'
