# Reads `suricata --dump-config`. Writes what an audit may show of it to the file $KEPT, and prints
# where the statistics and the log go.
#
# Tuning sections are kept whole, so that a misspelt key shows. Of the rest, only the names of the first two
# levels are. A value that could be private becomes (hidden). public-config.awk keeps less, for a saved snapshot.

BEGIN {
  KEPT = ENVIRON["KEPT"]
  METHODS = ENVIRON["PARSED_METHODS"]
  gsub(/ /, "|", METHODS)
  TUNING = "^(" METHODS "|threading|stream|flow|flow-timeouts|defrag|host|ippair|detect|detect-engine|vlan|livedev|" \
    "capture|stats|decoder|app-layer|unix-command|pcre|runmode|autofp-scheduler|max-pending-packets|" \
    "default-packet-size|[ms]pm-algo|host-mode|exception-policy|suricata-version|packet-alert-max)$"
  PER_HOST = "\\.(server-config|host-config|mappings)\\."
  PRIVATE_KEY = "(bpf|[.-]address|password|secret|token|username)[^.]*(\\.[0-9]+)?$|\\.filter$"
  ADDRESS = "[0-9]+\\.[0-9]+\\.[0-9]+\\.[0-9]+|::|[0-9a-fA-F]:[0-9a-fA-F]+:[0-9a-fA-F]+:"
  OUTPUT_SETTING = "\\.(filetype|filename|mode|limit|max-files|compression|conditional|stream-depth|level|" \
    "buffer-size|payload-buffer-size|rotate-interval|version|flows|interval)$"
}

function is_on(key) { return key in VALUE && tolower(VALUE[key]) ~ /^(1|yes|true|on)$/ }
function is_off(key) { return key in VALUE && !is_on(key) }
function value_or(key, otherwise) { return key in VALUE && VALUE[key] != "(null)" ? VALUE[key] : otherwise }

function is_public(key, value, section) {
  if (value ~ /^(\(null\))?$/) return 1
  if (key ~ PRIVATE_KEY || value ~ ADDRESS) return 0
  if (section ~ TUNING || tolower(value) ~ /^(yes|no|true|false|on|off|auto)$/) return 1
  if (section == "outputs") return key ~ OUTPUT_SETTING || key ~ /^outputs\.[0-9]+$|\.types\.[0-9]+$/
  return key ~ /^logging\.default-log-level$|\.(memcap|hashsize)$/
}

/^[A-Za-z0-9_][A-Za-z0-9_.-]* =( |$)/ {
  key = $1
  VALUE[key] = value = substr($0, length(key) + 4)
  depth = split(key, part, ".")
  if (key ~ /^outputs\.[0-9]+\.stats$/) stats[++stats_logs] = key
  if (key ~ /^outputs\.[0-9]+\.eve-log\.types\.[0-9]+$/ && value == "stats") eve[++eve_logs] = "outputs." part[2] ".eve-log"
  if (key ~ /^logging\.outputs\.[0-9]+\.file$/) file_log[++file_logs] = key
  if (depth > 2 && part[1] !~ TUNING && part[1] !~ /^(outputs|datasets)$/) next
  if (key ~ PER_HOST || key ~ ADDRESS || key ~ /^datasets\./ && key !~ /^datasets\.(defaults|limits|rules)/) next
  print key " = " (is_public(key, value, part[1]) ? value : "(hidden)") > KEPT
  kept++
}

END {
  if (!kept) exit
  print "(end)" > KEPT
  if (value_or("default-log-dir", "") != "") print "logs\t" VALUE["default-log-dir"]
  if (is_on("unix-command.enabled") || value_or("unix-command.enabled", "") == "auto")
    print "socket\t" value_or("unix-command.filename", "suricata-command.socket")
  for (i = file_logs; i; i--)
    if (!is_off(file_log[i] ".enabled")) print "log\t" value_or(file_log[i] ".filename", "suricata.log")
  interval = value_or("stats.interval", 8)
  print "interval\t" (is_off("stats.enabled") ? 0 : interval ~ /^[0-9]+$/ && length(interval) < 7 ? interval + 0 : 8)
  if (is_off("stats.enabled")) exit
  for (i = stats_logs; i; i--)
    if (is_on(stats[i] ".enabled")) print "stats\t" value_or(stats[i] ".filename", "stats.log")
  for (i = eve_logs; i; i--)
    if (is_on(eve[i] ".enabled") && value_or(eve[i] ".filetype", "regular") == "regular")
      print "eve\t" value_or(eve[i] ".filename", "eve.json")
}
