#!/bin/sh
# Prints the version of LLVM that the installed Oclgrind uses. With --ready it fails, and prints
# nothing, unless the GPU model can be built.
program=$(command -v oclgrind-kernel) || exit 1
version=$(ldd "$program" | sed -n 's/.*libLLVM[-.so]*\([0-9][0-9]*\).*/\1/p' | head -n 1)
if [ "${1:-}" = --ready ]; then
    [ -f "${program%/bin/*}/include/oclgrind/Plugin.h" ] && command -v "${CXX:-c++}" >/dev/null &&
        [ -d "$("${LLVM_CONFIG:-llvm-config-$version}" --includedir 2>/dev/null)/llvm/IR" ] || exit 1
fi
echo "$version"
