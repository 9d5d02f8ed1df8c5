#!/bin/sh
# compile.sh CHAPTER FOLDER: makes FOLDER/host.so from the C files there, for the lab runner to load.
set -eu
chapter=$1
top=${chapter%/*}
cd "$2"
export LC_ALL=C

# A student's functions stay the student's, even if the runner has one of the same name.
own_names=-Wl,-Bsymbolic
[ "$(uname -s)" != Darwin ] || own_names=-Wl,-undefined,dynamic_lookup

# The flags go through the shell, as they do in make's rules.
compile() {
    set -- -std=gnu11 -D_GNU_SOURCE -DCL_SILENCE_DEPRECATION -O2 -fPIC -I"$chapter/lab" \
        -I"$top/common" -I"$top/common/tool" "$@"
    eval "${CC:-cc} ${CPPFLAGS:-} ${CFLAGS:-} \"\$@\""
}

# The first pass has the messages, since those of the second would speak of redirect.h's names.
object() {
    compile -Wall -Wno-error -Werror=implicit-function-declaration -c "$1" -o "$1.o" &&
        compile -w -include "$top/tests/tools/lab/redirect.h" -c "$1" -o "$1.o"
}

# The other files make a library, so that one which the host does not use can do no harm.
object host.c
for file in ./*.c; do
    [ "$file" != ./host.c ] || continue
    if object "$file"; then
        ar rcs others.a "$file.o"
    else
        object "$file" 2>&1 | sed -n '/error/{s/^/warning: this file is left out: /p;q;}' >&2
    fi
done
if [ -e others.a ]; then set -- others.a; else set --; fi
compile -shared $own_names host.c.o "$@" -o host.so -lm
