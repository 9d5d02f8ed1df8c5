#!/bin/sh
# Gradescope runs this once, as root on Ubuntu, when it builds the autograder's image.
set -eu
cd "$(dirname "$0")/course"
if ! command -v make >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq make
fi
make setup EXTRAS=oclgrind
# This builds the checker, and shows that the solution passes here.
chapter=$(echo ch0*_*)
make -C "$chapter" check LAB="../tests/solutions/$chapter"
