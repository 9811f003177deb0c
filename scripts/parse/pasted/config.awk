# suricata.yaml, or a piece of it, and what `suricata --dump-config` prints. Much else looks like YAML, so a piece
# starts only at a key that Suricata has at the top level, or at a port's entry.

BEGIN {
  CONFIG_SECTIONS = "(vars|outputs|logging|stats|af-packet|af-xdp|dpdk|netmap|pfring|pcap|pcap-file|nfq|nflog|napatech|" \
    "app-layer|stream|flow|flow-timeouts|defrag|vlan|livedev|host|decoder|detect|threading|rule-files|unix-command|run-as|" \
    "security|coredump|capture|host-os-policy|engine-analysis|pcre|legacy|profiling|datasets|luajit|include)"
  CONFIG_VALUES = "(suricata-version|default-log-dir|default-rule-path|default-packet-size|max-pending-packets|runmode|" \
    "autofp-scheduler|exception-policy|host-mode|mpm-algo|spm-algo|classification-file|reference-config-file|threshold-file|" \
    "pid-file|asn1-max-frames|include)"
  CONFIG_START = "^ *(%YAML 1|" CONFIG_SECTIONS ":[ \t]*(#.*)?$|" CONFIG_VALUES ": +[^ ]+[ \t]*(#.*)?$)"
  CONFIG_DUMPED = "^ *(" CONFIG_SECTIONS "(\\.[^ ]+)?|" CONFIG_VALUES ") = "
}

# A piece keeps its shape, moved to the margin, or under the keys that it was cut from.
function config_start(above, shift) {
  match($0, /^ */)
  CONFIG_MARGIN = RLENGTH
  CONFIG_SHIFT = shift
  CONFIG_ENTRY = $0 ~ /^ *- /
  $0 = above shift substr($0, CONFIG_MARGIN + 1)
  claim("yaml")
}

function config_continues(    rest) {
  match($0, /^[ \t]*/)
  if (RLENGTH < CONFIG_MARGIN && $0 !~ /^ *#/) return 0
  rest = substr($0, (RLENGTH < CONFIG_MARGIN ? RLENGTH : CONFIG_MARGIN) + 1)
  # People mark what they leave out.
  if (rest ~ /^[ \t]*[[(<]?(\.\.\.+|\342\200\246|snip)[])>]?[ \t]*$/) rest = "#"
  if (rest !~ /^([ \t]|#|- |---[ \t]*$|[a-z][a-z0-9_-]*:([ \t]+[^ ]+|[ \t]+["'[!].*)?[ \t]*(#.*)?$)/ &&
    (CONFIG_SHIFT == "" || rest !~ /^[A-Z_0-9]+: /)) return 0
  if (CONFIG_SHIFT != "" && $0 ~ CONFIG_START) return 0
  # A forum may strip all indentation, and a port's keys would then pass for top-level ones.
  if (CONFIG_ENTRY && rest ~ /^[a-z]/ && rest !~ CONFIG_START) rest = "  " rest
  else if (rest !~ /^#/) CONFIG_ENTRY = rest ~ /^- interface: /
  $0 = CONFIG_SHIFT rest
  return 1
}

KIND == "yaml" && config_continues() { claim("yaml"); next }

index($0, " = ") && ($0 ~ CONFIG_DUMPED || KIND == "dump-config" && /^ *[a-z][A-Za-z0-9_.-]* = /) {
  sub(/^ +/, "")
  claim("dump-config")
  next
}

# `suricata --build-info` and `ethtool` have keys of the same names.
KIND !~ /^(build-info|ethtool)$/ && /^ *[%a-z]/ && $0 ~ CONFIG_START { config_start("", ""); next }
/^ *- interface: / { config_start("af-packet:\n", "  "); next }
/^ *address-groups:[ \t]*$/ { config_start("vars:\n", "  "); next }
/^ *(HOME|EXTERNAL)_NET: / { config_start("vars:\n  address-groups:\n", "    "); next }
