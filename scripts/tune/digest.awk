# Counts what one run logged. ENVIRON["RUN"] is the variant's name and the run's number. Prints, apart by tabs:
#   run    NAME NUMBER
#   alert  "GID:SID PROTOCOL END END"  COUNT  MESSAGE     from the file `guard`, which is a fast.log
#   log    TYPE  RECORDS  BYTES                           from the others, which are named KIND.*
BEGIN { OFS = "\t"; print "run", ENVIRON["RUN"] }

FNR == 1 { kind = FILENAME; sub(/.*\//, "", kind); sub(/\..*/, "", kind) }

kind == "guard" && match($0, /\[[0-9]+:[0-9]+:[0-9]+\] /) {
  rule = substr($0, RSTART + 1, RLENGTH - 3)
  sub(/:[0-9]+$/, "", rule)
  if (!(rule in message)) {
    message[rule] = substr($0, RSTART + RLENGTH)
    sub(/ ?\[\*\*\] \[Classification: .*/, "", message[rule])
    gsub(/[\001-\037]/, " ", message[rule])
  }
  # Either end of a flow may send the packet that completes a match. A packet that cannot be decoded has no ends.
  flow = $(NF - 1) != "->" ? "" : $(NF - 3) " " ($NF < $(NF - 2) ? $NF " " $(NF - 2) : $(NF - 2) " " $NF)
  alerts[rule " " flow]++
}

kind != "guard" {
  type = kind
  if (kind == "eve-log" && (at = index($0, "\"event_type\":\""))) {
    type = substr($0, at + 14, 40)
    type = substr(type, 1, index(type, "\"") - 1)
  }
  records[type]++
  bytes[type] += length($0) + 1
}

END {
  for (key in alerts) print "alert", key, alerts[key], message[substr(key, 1, index(key, " ") - 1)]
  for (type in records) printf "log\t%s\t%d\t%.0f\n", type, records[type], bytes[type]
}
