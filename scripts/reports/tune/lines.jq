# The sentences that the text and the page of a tune result share. Each takes the result, or the part that it names.
include "core/terminal";

def most_signatures: 10;

def percent: if . < 0.0005 then "<0.1%" elif . < 0.1 then "\(. * 1000 | round / 10)%" else "\(. * 100 | round)%" end;
def two_decimals: (. * 100 | round) as $all | "\($all / 100 | floor).\(100 + $all % 100 | tostring[1:])";
def factor: if .speedup then "\(.speedup | two_decimals) +/- \(.spread | two_decimals)" else "-" end;
def gain: "\(.speedup | two_decimals) times as fast (+/- \(.spread | two_decimals))";
def shell_word: if test("^[A-Za-z0-9_@%+=:,./-]+$") then . else @sh end;

def winners: .candidates | map(select(.recommended and (.trade_off | not)));
def trade_offs: .candidates | map(select(.trade_off and (.recommended or .alerts_lost > 0))) | sort_by(.alerts_lost > 0, -(.speedup // 0));
def rejected: .candidates | map(select((.recommended or (.trade_off and .alerts_lost > 0)) | not)) | sort_by(.alerts_lost == 0, -(.speedup // 0));

def answer:
  if .judged | not then "No result: this run could not measure a gain."
  elif .together then "With \(.together.names | length | counted("change")), Suricata is \(gain)."
  elif any(.candidates[]; .trade_off | not) then "None of the settings that were tried is faster with the same inspection."
  else "No setting with the same inspection was tried." end;

def after_answer:
  select(.together)
  | "It needs \(1 - 1 / .speedup | percent) less CPU time per packet. It inspects as much as before, and lost no alert on this capture.";

def other_findings:
  (.costs.rules[0] | values | "The costliest rule, sid \(.sid), takes \(.share | percent) of the CPU time."),
  (trade_offs | map(select(.recommended))[0] | values
   | "The best trade-off, \(.name), makes it \(gain), and gives something up.");

def subject:
  "Suricata \(.baseline.suricata_version), \(.rules | show_count) rule\(if .rules == 1 then "" else "s" end), \(.config)";

def run_figures:
  ["Capture", "\(.capture.name): \(.baseline.packets | show_count) packets, \(.baseline.bytes | show_bytes), "
              + "\(.capture.flows | show_count) flows, \(.baseline.seconds | show_span)"],
  (.baseline | select(.cpu_per_packet)
   | ["Baseline", "\(.cpu_per_packet * 1e7 | round / 10) microseconds of CPU time per packet, or \(1 / .cpu_per_packet | show_packet_rate) "
                  + "on one core; \(.alerts | show_count) alert\(if .alerts == 1 then "" else "s" end)"]),
  (select(.noise) | ["Noise", "\(.noise | percent) between two runs of the baseline. A gain must be larger than its own spread, "
                              + "and at least \(.floor | percent)."]),
  ["Time", "\(.elapsed | show_span) of a budget of \(.budget | show_span), on \(.host), \(.time | show_time) UTC"];

# $saved is the file that has the result, or is empty.
def apply_command($saved; $with):
  "sudo suritune apply --tuned \(if $saved == "" then "RESULT.json" else $saved | shell_word end) --only tune\($with)";
def not_saved: "RESULT.json is the file that --save writes. This result was not saved in a file.";

# Of a candidate. Rules are the operator's to change, so `apply` does not.
def changes:
  (.settings | to_entries[] | "\(.key): \(.value)"), (.environment | to_entries[] | "\(.key)=\(.value)"),
  (.filter | values | "bpf-filter: \(.)"), .add_rules[];

def how_to_take($saved):
  if .disable_sids != [] then {advice: "Add \(.disable_sids | map(tostring) | join(", ")) to suricata-update's disable.conf, or make the rule cheaper."}
  else {command: apply_command($saved; " --with \(.name | shell_word)")} end;

def lost_lines:
  (.lost_signatures[:most_signatures][] | "\(.alerts | show_count) of sid \(.sid): \(.signature)"),
  (.lost_signatures | length - most_signatures | select(. > 0) | "and \(counted("more signature")); the JSON has them all");

def logs_line: .logs_changed | select(. != []) | map("\(.type) \(.baseline | show_count) to \(.records | show_count)") | join(", ");

def flow_name: "\(.client) to \(.server)";
def flow_service: "\(.protocol)\(if .port then " \(.port)" else "" end)\(if .app_protocol then " (\(.app_protocol))" else "" end)";
def no_filter: "No capture filter matches this flow. It is in a tunnel, or has no ports.";

def rule_reasons:
  .reasons + [select(.sets_state) | "Other rules may depend on a flowbit or other state that it sets."]
  + [select(.method == "alone") | "It was timed alone, and may cost less among the other rules."] | join(" ");

# Of `costs`.
def search_line:
  (.rules != []) as $found | .search | values
  | if .complete then "No \(if $found then "other " else "" end)rule of the \(.rules | show_count) was found to take \(.least_share | percent) of the time or more."
    else "The search ended before it had examined every costly group of rules, so it may have missed a rule." end;

def not_tried:
  (.untried | select(. != []) | ["The budget ended", (map(.name) | join(", "))]), (.skipped[] | [.name, .why]);

def addresses_warning: "This report contains IP addresses and rule messages. Read it before you share it.";
