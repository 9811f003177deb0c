# stats.log, eve.json and dump-counters. parse/stats.sh reads them, and passes over whatever else JSON holds.

# Nearly all of a long eve.json, so it is told without a pattern.
index($0, "{\"timestamp\"") == 1 && substr($0, length($0)) == "}" && !index($0, "\"stats") && !index($0, "\"engine\"") { claim("events"); next }

index($0, "|") && /[a-z][A-Za-z0-9_-]*\.[A-Za-z0-9_.-]+[ \t]*\|[^|{]+\|[ \t]*[0-9]|Counter *\| *TM Name/ ||
  /Date: +[0-9]+\/[0-9]+\/[0-9]+ +-- / { claim("statistics"); next }

KIND == "statistics" && /^[ \t]*(-----+|Date:[ 0-9\/-]*|[a-z_.]+[ \t]*\|[^|]*(\|[ 0-9]*)?)[ \t]*$/ { claim("statistics"); next }

# Suricata's own log may be JSON too, and a shipper's event may hold statistics.
{ STATISTICS_JSON = index($0, "\"") && $0 !~ /"log_level" ?:|"event_type": ?"engine"/ }
STATISTICS_JSON && /^ *\{.*"event_type": ?".*\}[ ,]*$/ && !/"stats\\?"/ { claim("events"); next }

STATISTICS_JSON &&
  (/^[ \t[]*\{ ?"|"(timestamp|event_type|stats|uptime|capture|kernel_packets)\\?"+: ?/ ||
   (KIND == "statistics" || STATISTICS_BRACE == NR - 1 && NR > 1) && /^[ \t]*"|"[A-Za-z0-9_#.-]+": /) {
  if (KIND != "statistics" && STATISTICS_BRACE == NR - 1 && NR > 1) $0 = "{\n" $0
  claim("statistics")
  next
}

KIND == "statistics" && /(^|: )[][{}, \t]+$/ { claim("statistics"); next }
/(^|: )[ \t]*\{[ \t]*$/ { STATISTICS_BRACE = NR }
