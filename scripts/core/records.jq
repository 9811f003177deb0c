# Reads the stream that core/records.sh writes.

def swap($from; $to): if index($from) then split($from) | join($to) else . end;

# An array of records, each an array of fields, with the text that facts hold in disguise restored.
def records:
  swap("\u001c"; "$") | swap("\u001d"; "`") | split("\n")
  | map(select(. != "") | split("\u001f") | map(swap("\u001e"; "\n")));

def of_type($type): map(select(.[0] == $type) | .[1:]);
def values_of_type($type): of_type($type) | map({(.[0]): .[1]}) | add // {};
def or_null: if . == "" then null else . end;
def number_or_null: if . == null or . == "" then null else tonumber end;
def cpu_list: split(" ") | map(select(. != "") | tonumber);
def words: split(" ");
def lines: if . == "" then [] else split("\n") end;

def step:
  {kind: .[1], target: .[2], order: (.[3] | tonumber), cost: .[4], commands: (.[5] | lines),
   edits: (.[6] | lines), values: (.[7:] | [range(0; length; 2) as $i | {(.[$i]): .[$i + 1]}] | add)};

def result:
  {id: .[1], subject: .[2], verdict: .[3], found: .[4], expected: .[5], source: .[6], title: .[7],
   level: .[8], nature: .[9], fixed_by: .[10], layout: (.[11] == "yes"), causes: (.[12] | split(" ")),
   advice: .[13:], steps: []};

# A step belongs to the result before it.
def results:
  reduce .[] as $record ([];
    if $record[0] == "result" then . + [$record | result]
    elif $record[0] == "step" then .[length - 1].steps += [$record | step]
    else . end);

def is_finding: .verdict == "fail" or .verdict == "warn";
def fails($strict): .verdict == "fail" or ($strict and .verdict == "unknown" and .level == "required");
# PORT stands for one that Suricata's statistics do not name.
def names_subject: .subject | . != "machine" and . != "suricata" and . != "PORT";
def of_subject: if names_subject then " on \(.subject)" else "" end;
def subject_prefix: if names_subject then "\(.subject): " else "" end;
def chapter: .id | split(".")[0];

# Worst first.
def every_verdict: ["fail", "warn", "unknown", "waived", "pass", "n/a"];
def rank: [(.verdict as $verdict | every_verdict | index([$verdict])), {measured: 0, fault: 1, practice: 2}[.nature]];

# Keeps the first of each, where `unique` would sort.
def distinct: reduce .[] as $item ([]; if any(.[]; . == $item) then . else . + [$item] end);

# Of results: an array for each chapter, the worst result of each id, and "1 fail, 9 pass".
def by_chapter: . as $results | map(chapter) | distinct[] as $name | $results | map(select(chapter == $name));
def worst_by_id: group_by(.id) | map(min_by(rank));
def tally: worst_by_id | group_by(rank[0]) | map("\(length) \(.[0].verdict)") | join(", ");

# Edits of one place read as one: "In FILE, PLACE, set 'a: 1'." and "In FILE, PLACE, set 'b: 2'.". Remarks on them come last.
def merged_edits:
  map(split(" set '") | {place: .[0], values: (.[1:] | join(" set '") | rtrimstr("'.") | split("', '"))}) as $edits
  | $edits | map(.place) | distinct | map(select(startswith("In "))) + map(select(startswith("In ") | not))
  | map(. as $place | [$edits[] | select(.place == $place) | .values[]] | distinct
        | if . == [] then $place else "\($place) set '\(join("', '"))'." end);

# The lines of a fix, from results that have `steps` and `advice`. A command starts with "$ ".
# Advice that starts with "First" comes before the steps. A restart comes once, at the end.
def fix_lines:
  ([.[].steps[]] | sort_by(.order)) as $steps
  | "Then restart Suricata." as $restart
  | [(.[].advice[] | select(startswith("First "))), ($steps[].commands[] | "$ " + .), ([$steps[].edits[]] | merged_edits[]),
     (.[].advice[] | select(. != $restart))]
    + (if any($steps[]; .cost == "reboot") then ["Then reboot."]
       elif any($steps[]; .cost == "restart") or any(.[].advice[]; . == $restart) then [$restart] else [] end)
  | distinct;

# The links that these steps reset, and what that costs. Nothing if they reset none.
def link_resets:
  map(select(.cost == "link-reset") | .target) | distinct | select(length > 0)
  | "the link of \(join(", ")), which loses some seconds of traffic";

# What to know before pasting the fix of these results. A restart or a reboot is a line of the fix itself.
def fix_warning: "the fix can reset \(map(.steps[]) | link_resets)";

# The fix of one result, as JSON gives it.
def fix_text: [.] | fix_lines | map(ltrimstr("$ ")) | join("\n");
