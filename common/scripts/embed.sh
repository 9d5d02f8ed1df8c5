#!/bin/sh
# Prints a C file that holds the given kernel files as strings, so that a program needs no files.
# Each goes by its bare name.
set -eu
echo '#include "source.h"'
echo 'const KernelFile kernel_files[] = {'
for file in "$@"; do
    echo "{\"${file##*/}\", (const char *)(const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0}};'
