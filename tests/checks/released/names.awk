# Prints the names that a preprocessed C or OpenCL text (cc -E -dD) gives to the text after it: its
# macros, and every word outside round brackets and the bodies of functions.
$1 == "#define" {
    sub(/\(.*/, "", $2)
    print $2
}

!/^#/ {
    while (match($0, /[A-Za-z_0-9]+|[(){};]/)) {
        word = substr($0, RSTART, RLENGTH)
        $0 = substr($0, RSTART + RLENGTH)
        if (word == "(" || (word == "{" && (depth || last == ")")))
            depth++
        else if (depth && (word == ")" || word == "}"))
            depth--
        else if (!depth && word ~ /^[A-Za-z_]/)
            print word
        last = word
    }
}
