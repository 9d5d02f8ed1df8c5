#!/bin/sh
# oclgrind.sh [--expect-race] PROGRAM...: runs a program on Oclgrind's simulated device.
# Oclgrind exits with 0 whatever it finds, so its log decides.
set -u
if [ "$1" = --expect-race ]; then
    shift
    if report=$(sh "$0" "$@" 2>&1) || ! echo "$report" | grep -q 'data race'; then
        printf '%s\nFAILED: the planted race was not caught\n' "$report"
        exit 1
    fi
    echo "oclgrind: the planted race was caught"
    exit 0
fi

if ! command -v oclgrind >/dev/null; then
    echo "oclgrind is not installed; on Debian or Ubuntu: apt-get install oclgrind" >&2
    exit 1
fi
log=$(mktemp)
trap 'rm -f "$log"' EXIT
echo "oclgrind: $*"
OPENCL_DEVICE=oclgrind oclgrind --data-races --uniform-writes --check-api --max-errors 10 \
    --log "$log" "$@" || exit
if [ -s "$log" ]; then
    cat "$log"
    echo "FAILED: Oclgrind found the faults above"
    exit 1
fi
