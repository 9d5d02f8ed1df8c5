#!/bin/sh
# Gradescope runs this once, as root on Ubuntu 24.04, when it builds the autograder's image.
set -eu
cd "$(dirname "$0")/course"
if ! command -v make >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq make
fi
make setup EXTRAS=oclgrind
chapter=$(echo ch0*_*)
make -C "$chapter" simulator
# This builds the checker, and shows that it reaches the starter's first case here.
make -C "$chapter" check LAB=lab 2>&1 | grep '^FAILED: wrong result'
chmod -R a+rX,go-w ..
