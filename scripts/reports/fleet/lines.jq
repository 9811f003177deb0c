# Words and groupings that the text and the page of `suritune report` share.
include "core/records";
include "core/terminal";
include "model/funnel";

def is_well: (.losing or .lost_lately or .failed or .stale or .unjudged) | not;

def summary:
  def part($words): length | select(. > 0) | "\(show_count) \($words)";
  (.sensors | length) as $count
  | "\($count | show_count) sensor\(if $count == 1 then "" else "s" end)"
    + ([(.sensors | (map(select(.losing)) | part("dropping packets")),
                    (map(select(.lost_lately and (.losing | not))) | part("dropped packets in the last day")),
                    (map(select(.failed)) | part("failing")), (map(select(.stale)) | part("stale")),
                    (map(select(.unjudged)) | part("not checked")), (map(select(is_well)) | part("well")))]
       | if . == [] then "" else ": " + join(", ") end)
    + ([(.missing | part("missing")), (.unreadable | map(.file) | unique | length | select(. > 0) | counted("file") + " unreadable")]
       | map("; " + .) | join(""))
    + ".";

def marks: {fail: "F", warn: "W", unknown: "?", waived: "~", pass: ".", "n/a": "-"};
def marks_key: [marks | to_entries[] | "\(.key) (\(.value))"] | "The marks are \(join(", ")); a blank was not audited.";

def states: [(select(.losing) | "dropping"), (select(.stale) | "stale"), (select(.unjudged) | "not checked"), (select(.differs != []) | "differs")];

# Arrays of sensors. With $merge, sensors that are alike share one. The worst comes first.
def groups($merge):
  .sensors
  | if $merge then to_entries | group_by(.value | [.losing, .stale, .unjudged == null, .differs == [], .verdicts[]])
      | sort_by(.[0].key) | map(map(.value) | sort_by(.name))
    else map([.]) end;

def age_text:
  if .age == null then "its result has no time"
  elif .age < 0 then "dated \(0 - .age | show_span) ahead of this machine's clock"
  else "audited \(.age | show_span) ago" end;

def show_loss: if .loss_percent == null then "?" else (if .loss_partial and .loss_percent > 0 then ">=" else "" end) + (.loss_percent | show_percent) end;

def show_load: (.bits_per_second | values | show_bit_rate) // (.packets_per_second | values | show_packet_rate) // "?";

def loss_text:
  [if .losing | not then empty
   elif .loss_percent == null then "drops packets, but the share is not known"
   else "drops \(if .loss_partial then "at least " else "" end)\(.loss_percent | show_percent)"
     + if .packets_per_second then " at \(show_load)" else "" end end,
   (select(.lost_lately and (.losing | not))
    | "dropped \(.past_loss_percent | if . then show_percent else "packets" end) in the worst interval of the last day")]
  | select(. != []) | add;

def difference_text:
  "\(.peers | show_count) others" as $others
  | if .about | contains(".") then
      "\(.about): \(.value), where \($others) \(.usual)"
      + if .found then ". Found\(if .subject then of_subject else "" end): \(.found)" else "" end
    elif .about == "rules" then "\(.value | show_count) rules loaded, where \($others) have about \(.usual | show_count)"
    elif .about == "rules_failed" then "\(.value | show_count) rules failed to load, where \($others) have at most \(.usual | show_count)"
    elif .about == "rules_age" then "rules \(.value | show_span) old, where those of \($others) are about \(.usual | show_span) old"
    else "\(.about) \(.value), where \($others) have \(.usual)" end;

def version_lines:
  .versions | {Suricata: .suricata, Linux: .kernel, suritune: (.suritune | if length > 1 then . else [] end)} | to_entries[] | select(.value != [])
  | [.key, (.value | map("\(.version) (\(.sensors | show_count))"))];

# A sensor's row in the table. `numeric_columns` says which cells are numbers.
def column_names: ["Sensor", "Loss", "Day's worst", "Load", "Worker", "Rules", "Rules' age", "Suricata", "Fail", "Warn"];
def numeric_columns: [1, 2, 3, 4, 5, 6, 8, 9];
def cells:
  [.name, show_loss, (.past_loss_percent | if . then show_percent else "?" end), show_load,
   (.worker_load_percent | if . then "\(.)%" else "?" end),
   (.rules | (.loaded // "?" | tostring), (.age | if . then show_span else "?" end)),
   .versions.suricata // "?", (.counts | (.fail, .warn) | tostring)];
def columns_key:
  "Loss is during the audit, waived or not. Day's worst is the worst interval at the AF_PACKET rings. Worker is the CPU use of the busiest worker. ? is not known.";

# What needs a look, as {heading, count, items: [{names, lines}]}. Sensors of which the same is said share an item.
def attention:
  def of_sensors($heading; lines):
    [.sensors[] | {name, lines: [lines]} | select(.lines != [])]
    | {heading: $heading, count: length,
       items: (to_entries | group_by(.value.lines) | sort_by(.[0].key) | map({names: (map(.value.name) | sort), lines: .[0].value.lines}))};
  def of_names($heading): {heading: $heading, count: length, items: [select(. != []) | {names: ., lines: []}]};
  def of_items($heading): {heading: $heading, count: length, items: .};
  of_sensors("Packet loss"; select(.losing or .lost_lately) | loss_text + (.loss_waiver | if . then "; waived: \(.)" else "" end)),
  (.missing | of_names("Missing")),
  (.unreadable | map({names: [.file], lines: [.problem]}) | of_items("Unreadable")),
  of_sensors("Stale, past \(.max_age // 0 | show_span)"; select(.stale) | age_text),
  of_sensors("Could not be checked"; .unjudged | values),
  ({sensors: (.sensors | map(select(.differs != [])) | sort_by(.differs | [all(.value != "fail"), -length]))}
   | of_sensors("Differs from its peers"; .differs[] | difference_text)),
  (.expired_waivers
   | map({names: .sensors, lines: ["\(.id)\(if .port then " on \(.port)" else "" end) expired on \(.expires // "an unknown day"): \(.reason // "")"]})
   | of_items("Expired waivers")),
  (.unmatched | map("\(.kind) \(.name)") | of_names("In a site file, but of use to no sensor here")),
  ([.sensors[] | select(.expected == false).name] | sort | of_names("Not in the inventory")),
  of_sensors("Older results left out"; .superseded | select(. != [])
             | .[0] + if length > 1 then " and \(length - 1) more" else "" end)
  | select(.items != []);
