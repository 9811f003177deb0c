# The text report of `suritune check`: what was audited, the findings, then a line for each chapter.
include "core/records";
include "core/terminal";
include "audit/finding";
include "audit/site";

def badge:
  . as $verdict | ascii_upcase | pad(4) | paint({fail: "1;31", warn: "1;33", pass: "32"}[$verdict] // "1"; $colour);

def under_badge($verdict): to_entries[] | (if .key == 0 then $verdict | badge else spaces([($verdict | length), 4] | max) end) + " " + .value;

def port_summary:
  .name + ([.driver, (.speed | values | . * 1e6 | show_bit_rate), (.queues | values | counted("queue")),
            (.node | values | "NUMA node \(.)"), (.bond | values | "member of \(.)")]
           | map(values) | in_brackets);

def heading:
  def line($name): wrap($width - 11) | labelled($name | pad(11));
  ([.host, (.versions.kernel | values | "Linux \(.)"),
    (.instances[] | "Suricata \(.version // "of unknown version") (pid \(.pid))"), .time]
   | map(values) | select(length > 0) | join(", ") | line("Sensor")),
  (cpu_layout // "unknown, because no running capture was found" | line("CPU layout")),
  (.ports | if length > 0 then map(port_summary) | join(", ") else "none found" end | line("Interfaces")),
  (select(.packets_per_second and .window)
   | "\(.packets_per_second | show_packet_rate), measured over \(.window * 10 | round / 10) s" | line("Traffic")),
  (site_summary | line("Site file")),
  (.notes[], idle_waivers | line("Note"));

def in_full($most_fix_lines):
  "", (.results[0] | "\(.verdict | badge) \(.id | paint("1"; $colour)): \(.title)"),
  (.effects as $effects | .results | finding_lines($effects; $width; $most_fix_lines));

def in_brief:
  (if .effects == [] then "" else " (causes \(.effects | map(.id) | unique | length | counted("more finding")))" end) as $more
  | .results | .[0] as $first
  | ("\($first.id): \([found_lines] | join("; "))" | clip(2 * $width - 30 - ($more | length))) + $more
  | wrap($width - 5) | under_badge($first.verdict);

# A reason is never clipped.
def waived_lines:
  . as $results | map(.id) | distinct[] as $id
  | "\($id): \([$results | map(select(.id == $id)) | waiver_lines] | join("; "))"
  | wrap($width - 7) | under_badge("waived");

def next_steps($findings; $brief):
  [($brief[0].results[0].id | values | "To see the fix for a warning, run this command again with its name, such as --only \(.)."),
   (select(any(.results[]; .verdict == "unknown") and $verbose == "") | "To see which results are unknown, and why, add --verbose."),
   (first($findings[].results[0] | select(is_finding)) | "To read why a check matters, run for example 'suritune explain \(.id)'.")]
  | select(length > 0) | "", (join(" ") | wrap($width)[]);

.strict as $strict
| ($only | split(" ")) as $named
| def asked_for: .id as $id | $verbose != "" or any($named[]; . == $id);
  def fails: fails($strict);
  # What fails only under --strict is shown itself, as its cause may be a mere warning.
  def folded: .caused_by != null and is_finding and (asked_for | not);
  (.results | map(select(folded))) as $effects
| (.results | map(select(asked_for or ((is_finding or fails) and (folded | not)))) | as_findings($effects)) as $findings
# Warnings take a line or two each, unless there is room for them.
| ($findings | map(select(($findings | length) <= 3 or (.results[0] | fails or asked_for)))) as $full
| ($findings - $full) as $brief
| heading,
  ($full[] | in_full(if .results[0] | asked_for then infinite else 12 end)),
  (select($brief != []) | "", ($brief[] | in_brief)),
  (.results | map(select(.verdict == "waived" and (asked_for | not))) | select(. != []) | "", waived_lines),
  "", "Number of checks with each result (n/a means that a check does not apply to this sensor)",
  (.results | by_chapter | (.[0] | chapter | pad(11)) + tally),
  next_steps($findings; $brief)
