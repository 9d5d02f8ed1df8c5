#!/bin/sh
# edited.sh CHAPTER FOLDER: warns of a lab.h or reference.c, in either folder, that is not the course's.
export LC_ALL=C
for name in lab.h reference.c; do
    for file in "$1/lab/$name" "$2/$name"; do
        [ -f "$file" ] || continue
        sum=$(head -c 65536 "$file" | tr -d '\r' | sed "1s/^$(printf '\357\273\277')//" | cksum)
        grep -qxF "$sum ${1##*/}/lab/$name" "$1/../tests/starters.txt" ||
            echo "warning: $name has been edited, but a submission is graded with the course's own; put your code in another file" >&2
    done
done
