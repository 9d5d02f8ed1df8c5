#!/bin/sh
# pages.sh FOLDER FILE...: prints the last file, a page, with its tables made anew from the CSVs in
# FOLDER. Any files before it are the CPU's and the GPU's benchmark.
here=$(dirname "$0")
folder=$1
shift
LC_ALL=C exec awk -v folder="$folder" -v tools="$here/.." -f "$here/ladders.awk" -f "$here/pages.awk" -f "$here/tables.awk" \
    -f "$here/model.awk" -f "$here/sweeps.awk" -f "$here/peers.awk" "$@"
