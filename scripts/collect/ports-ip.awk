# Reduces the links, addresses and routes that `ip -details -oneline` prints to what the audit needs to know
# of the interfaces in $PORTS. What IPv6 gives every link by itself does not count.

function note(port, word) {
  sub(/[@:].*/, "", port)
  if (port in wanted && !noted[port, word]++) print port, word
}

BEGIN { for (i = split(ENVIRON["PORTS"], names, " "); i; i--) wanted[names[i]] = 1 }

$1 ~ /^[0-9]+:$/ && $3 ~ /^</ {
  if (match($0, / maxmtu [1-9][0-9]*/)) note($2, substr($0, RSTART + 1, RLENGTH - 1))
  if (/ xdp(generic|drv|offload|multi)? /) note($2, "xdp")
  if (match($0, / xdp(generic|offload)? /)) note($2, "xdp-attached" substr($0, RSTART, RLENGTH - 1))
  if (match($0, / prog\/xdp id [0-9]+/)) note($2, "xdp-id " substr($0, RSTART + 13, RLENGTH - 13))
  if (/ prog\/xdp id [0-9]+ name xdp_hashfilter /) note($2, "xdp-bypass")
  next
}

$1 ~ /^[0-9]+:$/ {
  if ($3 == "inet" || $3 == "inet6" && $4 !~ /^fe80:/) note($2, "address")
  next
}

$1 == "unicast" && $2 !~ /^(fe80:|ff00:)/ {
  for (i = 3; i < NF; i++) if ($i == "dev") note($(i + 1), / via / || $2 == "default" ? "gateway" : "route")
}

END { print "end" }
