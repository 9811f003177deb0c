# Turns the sorted lines of index.awk into readings. Runs beside restarts.awk.

BEGIN { FS = OFS = "\t" }
{ print heading($3, $4, $4 == "-" ? "" : $1, $5, $6), $2, $1 }
