# shellcheck shell=sh
# The parts of the demo's index.html, each printed on stdout. $bmp is the program of bmp.c.

escaped() {
    printf '%s\n' "$*" | sed 's/&/\&amp;/g; s/</\&lt;/g'
}

page_start() {
    cat <<'END'
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>OpenCL Labs: the demo</title>
<style>
:root { color-scheme: light dark; }
body { font-family: sans-serif; line-height: 1.4; max-width: 60em; margin: 2em auto; padding: 0 1em; }
h2 { border-top: 1px solid #888; padding-top: 1em; margin-top: 1.5em; }
h3 { font-family: monospace; font-size: 1em; margin: 2em 0 0.3em; }
pre { overflow-x: auto; }
.row { display: flex; gap: 1em; margin-bottom: 0.5em; }
figure { flex: 1; min-width: 0; margin: 0; }
figure a { display: block; overflow: hidden; border: 1px solid #888; }
img { display: block; width: 100%; }
.small img, .detail img { image-rendering: pixelated; }
.detail a { aspect-ratio: 3; display: flex; align-items: center; }
.detail img { transform: scale(40); transform-origin: 50% 64%; }
</style>
<h1>OpenCL Labs: the demo</h1>
<p>Each command ran on a generated input, on the OpenCL device and as sequential C, which is the reference.
The times are those of computing, without files, transfers or starting OpenCL. Click a picture for its full size.</p>
END
}

page_chapter() {
    echo "<h2>$1</h2>"
}

# page_run COMMAND TIMES RESULT
page_run() {
    echo "<h3>$(escaped "$1")</h3><p>$(escaped "$2").</p>"
    [ -z "$3" ] || echo "<pre>$(escaped "$3")</pre>"
}

# page_pictures CLASS CAPTION FILE...: a row, with a caption before each PGM or SVG.
page_pictures() {
    echo "<div class=\"row $1\">"
    shift
    while [ $# -gt 0 ]; do
        case $2 in
        *.pgm) shown=${2%.pgm}.bmp && "${bmp:?}" "$2" "$shown" ;;
        *) shown=$2 ;;
        esac
        echo "<figure><a href=\"$shown\"><img src=\"$shown\" alt=\"$1\"></a><figcaption>$1</figcaption></figure>"
        shift 2
    done
    echo '</div>'
}
