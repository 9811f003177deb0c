# Words and groupings that the text and the page of `suritune report` share.
include "core/records";
include "core/terminal";

def is_well: (.failed or .stale or .unjudged) | not;

def summary:
  def part($words): length | select(. > 0) | "\(show_count) \($words)";
  (.sensors | length) as $count
  | "\($count | show_count) sensor\(if $count == 1 then "" else "s" end)"
    + ([(.sensors | (map(select(.failed)) | part("failing")), (map(select(.stale)) | part("stale")),
                    (map(select(.unjudged)) | part("not judged")), (map(select(is_well)) | part("well")))]
       | if . == [] then "" else ": " + join(", ") end)
    + ([(.missing | part("missing")), (.unreadable | map(.file) | unique | length | select(. > 0) | counted("file") + " unreadable")]
       | map("; " + .) | join(""))
    + ".";

def marks: {fail: "F", warn: "W", unknown: "?", waived: "~", pass: ".", "n/a": "-"};
def marks_key: [marks | to_entries[] | "\(.key) (\(.value))"] | "The marks are \(join(", ")); a blank was not audited.";

def states: [(select(.stale) | "stale"), (select(.unjudged) | "not judged"), (select(.differs != []) | "differs")];

# Arrays of sensors. With $merge, sensors that are alike share one, and the largest comes first.
def groups($merge):
  .sensors
  | if $merge then group_by([states, .verdicts[]]) | sort_by([-length, .[0].differs == [], .[0].name]) else map([.]) end;

def age_text:
  if .age == null then "its result has no time"
  elif .age < 0 then "dated \(0 - .age | show_span) ahead of this machine's clock"
  else "audited \(.age | show_span) ago" end;

def difference_text:
  if .about | contains(".") then
    "\(.about): \(.value), where \(.peers | show_count) others \(.usual)"
    + if .found then ". Found\(if .subject then of_subject else "" end): \(.found)" else "" end
  else "\(.about) \(.value), where \(.peers | show_count) others have \(.usual)" end;

# What needs a look, as {heading, items: [{name, lines}]}.
def attention:
  def of_sensors($heading; lines): {heading: $heading, items: [.sensors[] | {name, lines: [lines]} | select(.lines != [])]};
  {heading: "Missing", items: [.missing[] | {name: ., lines: []}]},
  {heading: "Unreadable", items: [.unreadable[] | {name: .file, lines: [.problem]}]},
  of_sensors("Stale, past \(.max_age // 0 | show_span)"; select(.stale) | age_text),
  of_sensors("Could not be judged"; .unjudged | values),
  (.sensors |= sort_by(.differs | [all(.value != "fail"), -length]) | of_sensors("Differs from its peers"; .differs[] | difference_text)),
  of_sensors("Expired waivers"; .expired_waivers | select(. != []) | unique | join(", ")),
  (of_sensors("Not in the inventory"; select(.expected == false) | "") | .items[].lines = []),
  of_sensors("Older results left out"; .superseded | select(. != [])
             | .[0] + if length > 1 then " and \(length - 1) more" else "" end)
  | select(.items != []);
