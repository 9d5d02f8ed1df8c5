#!/bin/sh
# compile.sh CHAPTER FOLDER: makes FOLDER/host.so from the host.c there, for the lab runner to load.
set -eu
chapter=$(cd "$1" && pwd -P)
top=${chapter%/*}
cd "$2"
export LC_ALL=C

# A student's functions stay the student's, even if the runner has one of the same name.
own_names=-Wl,-Bsymbolic
[ "$(uname -s)" != Darwin ] || own_names=-Wl,-undefined,dynamic_lookup

# The flags go through the shell, as they do in make's rules.
compile() {
    set -- -std=gnu11 -D_GNU_SOURCE -DCL_SILENCE_DEPRECATION -O2 -I"$chapter/lab" -I"$top/common" \
        -I"$top/common/tool" "$@"
    eval "${CC:-cc} ${CPPFLAGS:-} ${CFLAGS:-} \"\$@\""
}

# The first pass has the messages, since those of the second would speak of redirect.h's macros.
compile -Wall -Wno-error -Werror=implicit-function-declaration -c host.c -o host.o
compile -w -include "$top/tests/tools/lab/redirect.h" -shared -fPIC $own_names host.c -o host.so -lm
