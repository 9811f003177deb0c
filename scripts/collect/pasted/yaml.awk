# Makes a stranger's YAML, or a fragment of one, safe and whole for `suricata --dump-config`. For each line that it
# prints, the file $LINES gets the number that the line had. $FOUND gets `header` and `include` where it saw them.

# Suricata opens the file that the key `include` or the tag `!include` names. YAML can also spell that word with
# escapes, %TAG or another encoding, so those go too.
function disarm(line,    done) {
  gsub(/[^\t -~]/, "x", line)
  gsub(/%/, "_", line)
  gsub(/\\[xuU]|\\$/, "/", line)
  while (match(line, /include([^A-Za-z0-9_-]|$)/)) {
    done = done substr(line, 1, RSTART + 6) "-not-read"
    line = substr(line, RSTART + 7)
    if (done !~ /(^|[ \t])#/) print "include" > ENVIRON["FOUND"]
  }
  return done line
}

function put(line) {
  print line
  print NR > ENVIRON["LINES"]
}

NR == 1 {
  sub(/^\357\273\277/, "")
  put("%YAML 1.1")
  put("---")
}

{ sub(/\r$/, "") }
/^%YAML/ { header = 1 }
/^(%YAML|--- *$)/ { next }

{ put(disarm($0)) }

END { if (header) print "header" > ENVIRON["FOUND"] }
