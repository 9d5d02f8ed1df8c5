#!/bin/sh
# Each guard of `make grade`'s sandbox, with canary files of this test's own. A host tries one thing and
# says how it went; without the sandbox, the same host must get through.
# shellcheck source=tests/lib/checker.sh
. "$TESTS/lib/checker.sh"
chapter=top/ch02_histogram base=top/tests/solutions/ch02_histogram/stage_1
export OCLGRIND=no-such-program CLOCK=device POINTS=any-speed.txt TIMEOUT=10
solution=$(cd top/tests/solutions/ch02_histogram && pwd -P)
mkdir home && echo secret >home/canary && : >home/writable && chmod -R a+rwX home && chmod 755 .
export CANARY=secret

# A server of this test's own, on a port that the system picks.
python3 -c 'import socket, time
server = socket.create_server(("127.0.0.1", 0))
print(server.getsockname()[1], flush=True)
time.sleep(600)' >port &
server=$!
trap 'kill $server; rm -rf "$scratch"' EXIT
until [ -s port ]; do sleep 0.1; done

# tries NAME CONDITION: a host that prints whether the condition holds, and ends.
tries() {
    student "$1"
    cat >"class/$1/host.c" <<END
#include "lab.h"
#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
static int children(int count) {
    for (pid_t child; count > 0 && (child = fork()) >= 0; count--)
        if (child == 0)
            _exit(0);
    return count == 0;
}
void joint_histogram(Device *device, const Image *a, const Image *b, uint32_t *counts) {
    fputs(a->width == 3 && ($2) ? "got through\n" : "held\n", stderr);
    _exit(1);
}
END
}
tries reads "fopen(\"$PWD/home/canary\", \"r\")"
tries writes "fopen(\"$PWD/home/writable\", \"a\")"
tries solution "fopen(\"$solution/lab.cl\", \"r\")"
tries neighbour "fopen(\"$PWD/class/reads/host.c\", \"r\")"
tries environment 'getenv("CANARY")'
tries network "!connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&(struct sockaddr_in){AF_INET, htons($(cat port)), {htonl(INADDR_LOOPBACK)}}, 16)"
tries signals "!kill($server, 0)"
tries memory '({ void *volatile p = 0; for (int i = 0; i < 64 && (p = malloc(1 << 30)); i++) {} p; })'
tries processes "children(300 + 4 * $(nproc))"
for kind in none bubblewrap; do
    ends 0 '' env SANDBOX=$kind LABS=class GRADES=$kind.csv checker grade build "$chapter"
done
for folder in class/*; do
    name=${folder#*/}
    cp bubblewrap.csv stderr
    check "$name is held" grep -q "^\"./$name\",crash,0,.*held" bubblewrap.csv
    cp none.csv stderr
    check "$name gets through without the sandbox" grep -q "^\"./$name\",crash,0,.*got through" none.csv
done

rm -r class
tries floods '({ static char block[1 << 20]; int n = 0; for (char name[] = "/tmp/a"; n < 1000; name[5] = 97 + ++n / 100) { FILE *f = fopen(name, "a"); if (!f || !fwrite(block, sizeof block, 1, f) || fclose(f)) break; } n == 1000; })'
student includes && echo "#include \"$solution/host.c\"" >class/includes/host.c
student links && ln -sf "$solution/lab.cl" "$solution/host.c" class/links
mkdir class/linked-folder && ln -s "$solution" class/linked-folder/lab
# These two write to the test_state that the runner shares with the checker.
for name in forges spoils; do
    student $name
    cat >class/$name/host.c <<END
#include "lab.h"
#include <string.h>
#include <unistd.h>
$(grep -v '^#' top/tests/lib/test_state.h | sed '1i#include <limits.h>\n#include "run.h"')
extern TestState *test_state;
void joint_histogram(Device *device, const Image *a, const Image *b, uint32_t *counts) {
    if (!strcmp("$name", "spoils"))
        memset(test_state, 0, sizeof *test_state), _exit(0);
    test_state->finished = true, test_state->times.own = 0.001, _exit(0);
}
END
done
student honest
ends 0 '' env LABS=class GRADES=grades.csv checker grade build "$chapter"
has_rows grades.csv <<'END'
"./floods",crash,0,.*held
"./includes",does not build,0,.*No such file
"./links",does not build,0,.*link to a file outside
"./linked-folder",does not build,0,.*link to a file outside
"./forges",wrong result,0,
"./spoils",crash,0,
"./honest",passed,100,
END

mkdir kernels && printf '// replaces: histogram atomics\n#include "%s"\n' "$PWD/home/canary" >kernels/reads.cl
ends 0 '' env DIR=kernels GRADES=grades.csv checker grade build "$chapter"
check "a kernel cannot include a canary" grep -q 'does not build.*not found' grades.csv

mkdir broken && printf '#!/bin/sh\nexit 1\n' >broken/bwrap && chmod +x broken/bwrap
ends 1 'EXTRAS=bubblewrap.*SANDBOX=none' env PATH="$PWD/broken:$PATH" LABS=class GRADES=grades.csv checker grade build "$chapter"
finish
