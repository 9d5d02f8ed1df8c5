#!/bin/sh
# links.sh PAGE...: prints each link that leads to no file, or to no heading in it. Fails if there is one.
set -u

# anchors PAGE: those of its headings, as GitHub makes them.
anchors() {
    sed -n 's/^##* //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'
}

# leads PAGE LINK
leads() {
    file=${2%%#*}
    target=${1%/*}/${file:-${1##*/}}
    [ -e "$target" ] && { [ "$file" = "$2" ] || anchors "$target" | grep -qxF -e "${2#*#}"; }
}

! for page in "$@"; do
    grep -o ']([^)]*)' "$page" | sed 's/^](//; s/)$//; /^http/d' | while read -r link; do
        leads "$page" "$link" || echo "$page has the dead link $link"
    done
done | grep . >&2
