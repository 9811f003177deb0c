# The text report of `suritune check`: what was audited, the findings, then a line for each chapter.
include "core/records";
include "core/terminal";
include "audit/finding";
include "audit/site";

def badge:
  . as $verdict | ascii_upcase | pad(4) | paint({fail: "1;31", warn: "1;33", pass: "32"}[$verdict] // "1"; $colour);

def port_summary:
  .name + ([.driver, (.speed | values | . * 1e6 | show_bit_rate), (.queues | values | counted("queue")),
            (.node | values | "node \(.)"), (.bond | values | "in \(.)")]
           | map(values) | in_brackets);

def heading:
  def line($name): wrap($width - 10) | labelled($name | pad(10));
  ([.host, (.versions.kernel | values | "Linux \(.)"),
    (.instances[] | "Suricata \(.version // "of unknown version") (pid \(.pid))"), .time]
   | map(values) | select(length > 0) | join(", ") | line("Sensor")),
  (if .profile then "\(.profile): \(.profile_reason)" else "none, with no capture to infer one from" end
   | line("Profile")),
  (.ports | if length > 0 then map(port_summary) | join(", ") else "none found" end | line("Ports")),
  (select(.packets_per_second and .window)
   | "\(.packets_per_second | show_packet_rate) over \(.window * 10 | round / 10) s" | line("Traffic")),
  (site_summary | line("Site")),
  (.notes[], idle_waivers | line("Note"));

def in_full($most_fix_lines):
  "", (.results[0] | "\(.verdict | badge) \(.id | paint("1"; $colour)): \(.title)"),
  (.effects as $effects | .results | finding_lines($effects; $width; $most_fix_lines));

def in_brief:
  (if .effects == [] then "" else " (+\(.effects | map(.id) | unique | length) more)" end) as $more
  | .results | .[0] as $first
  | "\($first.verdict | badge) " + ("\($first.id): \([found_lines] | join("; "))" | clip($width - 5 - ($more | length))) + $more;

# A reason is never clipped.
def waived_lines:
  . as $results | map(.id) | distinct[] as $id
  | "\($id): \([$results | map(select(.id == $id)) | waiver_lines] | join("; "))"
  | wrap($width - 7) | to_entries[] | (if .key == 0 then "waived" | badge else spaces(6) end) + " " + .value;

def next_steps($brief):
  [(select($brief > 0) | "--only ID gives a warning's fix"),
   (select(any(.results[]; .verdict == "unknown") and $verbose == "") | "--verbose says why an item is unknown"),
   (select(any(.results[]; is_finding)) | "'suritune explain ID' gives the reasoning")]
  | select(length > 0) | join("; ") + "." | "", wrap($width)[];

.strict as $strict
| ($only | split(" ")) as $named
| def asked_for: .id as $id | $verbose != "" or any($named[]; . == $id);
  def fails: fails($strict);
  # What fails only under --strict is shown itself, as its cause may be a mere warning.
  def folded: .caused_by != null and is_finding and (asked_for | not);
  (.results | map(select(folded))) as $effects
| (.results | map(select(asked_for or ((is_finding or fails) and (folded | not)))) | as_findings($effects)) as $findings
# Warnings take a line each, unless there is room for them.
| ($findings | map(select(($findings | length) <= 3 or (.results[0] | fails or asked_for)))) as $full
| ($findings - $full) as $brief
| heading,
  ($full[] | in_full(if .results[0] | asked_for then infinite else 12 end)),
  (select($brief != []) | "", ($brief[] | in_brief)),
  (.results | map(select(.verdict == "waived" and (asked_for | not))) | select(. != []) | "", waived_lines),
  "", (.results | by_chapter | (.[0] | chapter | pad(10)) + tally),
  next_steps($brief | length)
