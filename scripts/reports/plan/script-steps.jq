# The lines of a standalone script that make one step and keep its check. The functions that they call are in
# reports/plan/script-parts.sh and reports/plan/script-port-parts.sh.

def word: if test("\\A[A-Za-z0-9_@%+=:,./-]+\\z") then . else @sh end;

# Text for a comment or a message: one line, without the quotation marks that shellcheck takes for slips.
def plain: gsub("[\\x00-\\x1f\\x7f-\\x9f\u2018-\u201f\u2028\u2029]"; "?");
def message: plain | if test("[$`\\\\\"!]") then @sh else "\"\(.)\"" end;

def continued: (.[:-1][] | . + " \\"), .[-1];

# Words that are quoted already, over as many lines as they need.
def folded:
  reduce .[1:][] as $word (.[:1];
    if (.[-1] + $word | length) < 100 then .[length - 1] += " " + $word else . + ["  " + $word] end)
  | continued;
def command: map(word) | folded;

# The length of a port's key may have been assumed, so the script looks.
def key_word($port): if test("^6d:5a(:6d:5a|:\\.{3})+$") then "\"$(symmetric_key \($port | word))\"" else word end;

def pairs: [.values | to_entries[] | .key, .value];
def pairs_named($names): [.values | to_entries[] | $names[.key] // .key, .value];

# Numbers, with runs as bash's {1..9}.
def runs:
  reduce (map(tonumber) | sort[]) as $number ([];
    if length > 0 and .[-1][1] + 1 == $number then .[length - 1][1] = $number else . + [[$number, $number]] end)
  | map(if .[0] == .[1] then "\(.[0])" else "{\(.[0])..\(.[1])}" end);

def by_value: .values | to_entries | group_by(.value)[] | {value: .[0].value, keys: map(.key)};

def offload_names:
  {gro: "generic-receive-offload", lro: "large-receive-offload", tso: "tcp-segmentation-offload",
   gso: "generic-segmentation-offload", sg: "scatter-gather", rx: "rx-checksumming", tx: "tx-checksumming",
   rxvlan: "rx-vlan-offload", txvlan: "tx-vlan-offload", ntuple: "ntuple-filters", rxhash: "receive-hashing"};

# The command that tells whether a step holds.
def check:
  .target as $target
  | def shown($option; $names): ["ethtool_shows", $option, $target] + pairs_named($names);
    def flag($name; $present): if $present then $name else "!" + $name end;
  if .kind == "channels" then shown("-l"; {combined: "Combined", rx: "RX"})
  elif .kind == "ring" then ["ring_is_near", $target, .values.rx]
  elif .kind == "pause" then shown("-a"; {autoneg: "Autonegotiate", rx: "RX", tx: "TX"})
  elif .kind == "coalesce" then shown("-c"; {"adaptive-rx": "Adaptive RX"})
  elif .kind == "offload" then ["offloads_are", $target] + pairs_named(offload_names)
  elif .kind == "private-flag" then shown("--show-priv-flags"; {})
  elif .kind == "hash-fields" then ["hashes_on", $target] + pairs
  elif .kind == "service" then ["service_is", $target] + pairs
  elif .kind == "rss" then ["rss_is", $target] + pairs
  elif .kind == "link" or .kind == "link-state" or .kind == "mtu" then
    ["link_shows", $target] + [.values | to_entries[]
      | {promisc: flag("PROMISC"; .value == "on"), arp: flag("NOARP"; .value == "off"),
         multicast: flag("MULTICAST"; .value == "on"), state: flag("UP"; .value == "up"), mtu: "mtu \(.value)"}[.key]]
  else error("a script cannot verify a step of the kind \(.kind)") end;

def check_line: .target as $target | check | map(key_word($target)) | join(" ");

# What a card does with its queues and its hash shows only as the script runs, so functions set those.
def changes:
  if .kind == "channels" then ["set_queues", .target] + pairs | command
  elif .kind == "rss" then .target as $port | ["set_rss", $port] + pairs | map(key_word($port)) | join(" ")
  elif .kind == "hash-fields" then .target as $port | .values | to_entries[] | ["ethtool", "-N", $port, "rx-flow-hash", .key, .value] | command
  # A plan may not know that the driver chooses the delay itself.
  elif .kind == "coalesce" and (.values | has("adaptive-rx") | not) then
    "ethtool -C \(.target | word) adaptive-rx off 2>/dev/null", .commands[]
  else .commands[] end;

# The word of --cannot-set with which a plan does without this step, if its layout needs the step.
def limit:
  select(.layout)
  | if .kind == "rss" then (if .values | keys == ["equal"] then "table" else "hash" end)
    elif .kind == "offload" then select(.values | has("rxhash") or has("ntuple")) | "hash"
    else {channels: "queues", "private-flag": "hash", irq: "interrupts"}[.kind] | values end;

# $globs has each port's name for its interrupts, and $irqs each interrupt's name.
def step_lines($globs; $irqs):
  .target as $target
  | if .kind == "sysctl" then ["write_files", "/proc/sys/" + $target, .values.value] | command
    elif .kind == "file" then ["write_files", $target, .values.value] | command
    elif .kind == "huge-pages" then
      ["write_files", (.values | to_entries[] | "/sys/devices/system/node/node\($target)/hugepages/hugepages-\(.key)kB/nr_hugepages", .value)] | command
    elif .kind == "rps" then
      ["write_files", (.values | to_entries[] | "/sys/class/net/\($target)/queues/\(.key)", .value)] | command
    elif .kind == "cpu-file" then by_value | ["write_cpu_files", ($target, .value | word)] + (.keys | runs) | folded
    elif .kind == "irq" then
      ["pin_queues", $target, $globs[$target] // "", (.values | to_entries[] | "\(.key):\(.value)")] | command
    elif .kind == "other-irqs" then by_value | ["move_interrupts", .value] + ([$irqs[.keys[]] | strings] | unique) | command
    elif .kind == "task" then by_value | ["move_kernel_threads", .value, $target] | command
    elif .kind == "owned-file" then
      "# UNDO=yes leaves this file, which nothing then reads.",
      "if unmet grep -qxF \(.values.content | rtrimstr("\n") | word) \($target | word); then",
      "  printf '%s\\n' \(.values.content | rtrimstr("\n") | word) >\($target | word) && chmod 644 \($target | word)", "fi"
    elif .kind == "cmdline" then
      ([.values | to_entries[] | "\(.key)=\(.value)" | word] | "if awaits booted_with \(join(" ")); then"),
      "  echo " + ("  \(.edits | join(" ")) Then reboot." | message), "fi"
    else
      "if unmet \(check_line); then",
      (select(.kind == "service") | .values | keys[] | "\($target | word) \(.)" | "  service_is \(.) no || save service \(.) yes no"),
      "  " + changes, "fi"
    end,
    "needed " + ("\($target):\(limit)" | word);
