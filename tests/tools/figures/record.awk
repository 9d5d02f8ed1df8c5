# Turns one `table` that a tool has printed into CSV: peers, files or scaling.
function quoted(text) {
    gsub(/^ +| +$/, "", text)
    gsub(/"/, "\"\"", text)
    return "\"" text "\""
}

BEGIN {
    if (table == "peers") print "comparison,work,program,device,ms,difference"
    if (table == "files") print "input,command,device,ms,peak_mib,after_setup_ms"
    if (table == "scaling") print "command,device,grows,peak_mib,over_the_data"
}

# Each comparison and each group of whole commands has a title.
/^[^ ].*, on / {
    at = index($0, ", on ")
    title = substr($0, 1, at - 1); device = substr($0, at + 5)
    in_table = 0
}
/^$/ { in_table = 0 }

# Two spaces tell a time from a version, such as that of "Spectral Python 0.25".
table == "peers" && in_table && match($0, /  +[0-9]+\.[0-9]+( |$)/) {
    name = substr($0, 1, RSTART)
    split(substr($0, RSTART), cell, " ")
    print comparison "," quoted(title) "," quoted(name) "," quoted(device) "," cell[1] "," cell[3]
}
/ ms +time \/ fast/ { in_table = 1; comparison++ }

table == "files" && match($0, / +[0-9]+ ms +[0-9]+ MiB/) {
    name = substr($0, 1, RSTART)
    split(substr($0, RSTART), cell, " ")
    print quoted(title) "," quoted(name) "," quoted(device) "," cell[1] "," cell[3] "," \
        (cell[6] == "ms" ? cell[5] : "")
}

table == "scaling" && /^\| `/ { rows[++row_count] = $0 }
table == "scaling" && /^On / {
    for (r = 1; r <= row_count; r++) {
        gsub(/`|×/, "", rows[r])
        split(rows[r], cell, "|")
        sub(/.*, /, "", cell[5]); sub(/.*, /, "", cell[6])
        print quoted(cell[2]) "," quoted(substr($0, 4, length($0) - 4)) "," cell[4] + 0 "," cell[5] + 0 "," cell[6] + 0
    }
}
