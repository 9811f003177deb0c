# The report of drops.bt. The running kernel names its reasons, in the file $EVENTS/skb/kfree_skb/format.

function read_names(    file, line, pair) {
  file = ENVIRON["EVENTS"] "/skb/kfree_skb/format"
  while ((getline line < file) > 0) {
    while (match(line, /[{] *[0-9]+, "[A-Z0-9_]+"/)) {
      split(substr(line, RSTART + 1, RLENGTH - 1), pair, "\"")
      NAME[pair[1] + 0] = pair[2]
      line = substr(line, RSTART + RLENGTH)
    }
  }
}

function show(group, title,    keys, count, i, part) {
  count = largest(group, keys, 1000)
  if (!count) return
  printf "%s\n", title
  for (i = 1; i <= count; i++) {
    split(keys[i], part, SUBSEP)
    printf "  %12.0f  %-24s in %s\n", group[keys[i]], part[1], part[2]
  }
  print ""
}

BEGIN { read_names() }

MAP == "dropped" {
  reason = FIRST in NAME ? NAME[FIRST] : "reason " FIRST
  # tpacket_rcv fills the rings, and older kernels give it no reason. Suricata has no socket without a ring.
  if (reason ~ /^(CPU_BACKLOG|PFMEMALLOC)$/ || REST ~ /^tpacket_rcv/) {
    LOST[reason, REST] += VALUE
    lost += VALUE
  } else if (reason ~ /^(OTHERHOST|UNHANDLED_PROTO)$/) HARMLESS[reason, REST] += VALUE
  else OTHER[reason, REST] += VALUE
}

END {
  show(LOST, "Lost on the way to a capture")
  show(OTHER, "Other: the machine's own traffic, filters, or mirrored frames after capture")
  show(HARMLESS, "Harmless: mirrored frames that the stack discards after capture")
  if (lost) printf "The kernel lost %.0f packets on the way to a capture in %d s.\n", lost, SECONDS
  else printf "The kernel reported no loss on the way to a capture in %d s.\n", SECONDS
  print "Loss in the NIC, and most loss at a full AF_PACKET ring, does not show here: see 'suritune drops'."
}
