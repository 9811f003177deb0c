# The text of a file of ours, which the operator may have edited. It is held as blocks, {key, lines}: one for each
# top-level key, and one without a key for each comment or empty line between them.

def opening: ["%YAML 1.1", "---"];
def main_heading: [
  "# Written by suritune. Suricata must include this file last: a later definition wins.",
  "# A dotted key changes one value. A section that stands here whole replaces the main file's."];
def port_heading: ["# Written by suritune. The port's af-packet entry includes this file last: a later definition wins."];
def record_heading: "# What the main file had for these keys. With it, the audit names the edits that our files hide.";
def earlier_heading: [
  "# A dotted key changes one value, and af-packet.N counts the main file's entries from 0.",
  "# A section that stands here whole replaces the main file's, so it is edited here."];

def text_lines: rtrimstr("\n") | split("\n") | map(rtrimstr("\r"));
def is_positional: test("^af-packet\\.[0-9]+\\.");

def blocks:
  def trimmed: if .[0] == "" then .[1:] | trimmed elif .[-1] == "" then .[:-1] | trimmed else . end;
  text_lines - opening - ["...", record_heading] - main_heading - port_heading - earlier_heading
  | reduce (map(select(startswith("#= ") | not)) | trimmed[]) as $line ([];
      (map(.key != null) | indices(true)[-1]) as $last
      | if $line | test("^\\s*(#|$)") then . + [{lines: [$line]}]
        elif $last and ($line | test("^[]}\\s-]")) then .[:$last] + [{key: .[$last].key, lines: ([.[$last:][].lines[]] + [$line])}]
        else . + [{key: ($line | split(":")[0] | gsub("[\"' ]"; "")), lines: [$line]}] end);

# The main file's values as they were, by the names of hidden.jq; null where the file has no such record.
def record:
  text_lines | select(any(.[]; . == record_heading)) // null
  | if . then [.[] | select(startswith("#= ")) | "{\(.[3:])}" | fromjson?] | add // {} else . end;

def parted: capture("^(?<code>(?>\"(?:[^\"\\\\]|\\\\.)*\"|'[^']*'|[^#]|(?<=\\S)#)*)(?<comment>.*)$");
def comments: [.lines[] | parted.comment | select(. != "")];
def code: [.lines[]? | parted.code | sub("\\s+$"; "") | select(. != "")];

# A block that goes or is rewritten leaves its comments behind.
def drop_blocks(is_unwanted): map(if .key and (.key | is_unwanted) then {lines: [comments[]]} | select(.lines != []) else . end);

def set_block($key; $lines):
  (map(.key == $key) | indices(true)[-1]) as $at
  | if $at == null then . + [{key: $key, lines: $lines}]
    elif (.[$at] | code) == ({lines: $lines} | code) then .
    elif (.[$at].lines + $lines | length) == 2 then .[$at] |= (.lines = [$lines + comments | join(" ")])
    else .[:$at] + [{lines: (.[$at] | comments)}, {key: $key, lines: $lines}] + .[$at + 1:] end;

def measured_mark: "# measured by suritune tune";
def is_measured: .key and (.lines[0] | contains(measured_mark));
def mark_measured($keys): map(if [.key] - $keys == [] and (is_measured | not) then .lines[0] += " " + measured_mark else . end);

def port_text: opening + port_heading + ["", .[].lines[]] | join("\n") + "\n";

def main_text($record):
  opening + main_heading + ["", .[].lines[]]
  + [$record | objects | "", record_heading, (to_entries | sort_by(.key)[] | "#= \(.key | tojson): \(.value | tojson)"
      | gsub("[^ -~]"; "?"))]
  | join("\n") + "\n";
