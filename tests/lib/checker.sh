# shellcheck shell=sh
# What the scripts that test the checker share. They set `chapter` to top/ and its folder.
# shellcheck source=tests/lib/harness.sh
. "$TESTS/lib/harness.sh"
# As make does, this gives the checker short paths: the commands in its report hold them.
ln -s "$TESTS/.." top && ln -s "$BUILD" build
BUILD=build chapter='' base=''
unset GRADES MAKEFLAGS

# says STATUS SETTINGS PATTERN...: the checker's status with "KERNEL=file" or such in its
# environment, and patterns for its report. The settings are split at " + ".
says() {
    status=$1 settings=$2
    shift 2
    # shellcheck disable=SC2016 # for the inner shell
    ends "$status" '' sh -c 'while [ "$1" != "${1#* + }" ]; do
        export "${1%% + *}"; set -- "${1#* + }" "$2"; done; exec env "$1" checker check build "$2"' sh "$settings" "$chapter"
    cat stdout >>stderr # which a failure shows
    for pattern in "$@"; do
        check "$settings: the report says '$pattern'" grep -q -e "$pattern" stdout
    done
}

# edit FILE SCRIPT: changes a file with sed. A script that changes nothing would test nothing.
edit() {
    sed "$2" "$1" >edited
    check "'$2' changes $1" test -n "$(cmp "$1" edited 2>&1)"
    mv edited "$1"
}

# student NAME [SCRIPT]: hands in $base as class/NAME, with a sed script's changes to its host.
student() {
    mkdir -p "class/$1"
    cp "$base/host.c" "$base/calls.h" "$base/lab.cl" "class/$1"
    [ $# = 1 ] || edit "class/$1/host.c" "$2"
}

# before_launch NAME STATEMENTS: the same, with those before the launch.
before_launch() {
    student "$1" "s|^    launch(|$2\\
&|"
}

# has_rows FILE: the CSV has a row for each pattern on stdin.
has_rows() {
    cp "$1" stderr
    while read -r row; do
        check "the CSV has the row $row" grep -q -e "^$row" "$1"
    done
}

# With these thresholds a right result earns everything at any speed, so no test judges a time.
printf 'right 50\nwithin 1e9 50\n' >any-speed.txt
