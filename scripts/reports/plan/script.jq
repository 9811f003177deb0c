# A plan as a standalone script. reports/plan/script.sh gives $more; $judged has the verdicts, $edits the steps
# in Suricata's configuration, and $parts, $port_parts, $guard_parts and $undo_parts the functions.
include "core/records";
include "core/terminal";
include "reports/plan/script-steps";

# A comment that began with its name would be an order to shellcheck.
def comment: plain | wrap(108)[] | "# " + sub("^ *shellcheck"; "(shellcheck)");
def say: plain | wrap(100)[] | "echo " + ("  " + . | message);
def by_first: map(select(.[1] != "") | {(.[0]): .[1]}) | add // {};
def title($results): .id as $id | first($results[] | select(.id == $id) | .title);
def about: if names_subject then "\(.id), \(.subject)" else .id end;

# A script's undo has only the calls and cases for what it saves. Each name here is the function that saves.
def undone_with: {save_ports: "(local -A )?seen=|(read|guard|restore)_ports|(channels|ring|coalesce|offload|flag|pause|link|rss)/",
                  include_in: "put_back include|include/", move_kernel_threads: "task/", service_is: "service/"};
def only_for($code):
  reduce (undone_with | to_entries[] | .key as $saver | select($code | contains($saver + " ") | not) | .value) as $start (.;
    [splits("(?<=\n)(    #.*\n)*(  |    )(\($start)).*\n(      .*\n)*")] | join(""));

# The functions that these lines need, and that those need in turn.
def functions:
  ([$parts, $port_parts, (join("\n") as $code | $guard_parts, $undo_parts | only_for($code))
    | rtrimstr("\n") | split("\n\n")[1:][]]
   | map({text: ., name: capture("(^|\n)(?<name>[a-z_]+)\\(\\) ").name})) as $all
  | def words: [.[] | split("\n")[] | select(startswith("#") | not)] | join(" ")
      | split("(") | join(" ") | split("{") | join(" ") | split(";") | join(" ") | split(" ") | unique;
    def named_in($words): $all | map(select(.name as $name | $words | index([$name])));
    def closed: . as $some | named_in(map(.text) | words) | if length == ($some | length) then . else closed end;
  named_in(words) | closed | .[] | (select(.name == "restore") | "# Only UNDO=yes runs the functions from here on.", ""), .text, "";

# As `configured` takes them. A list's items have a line each, as only some of them may change.
def dump_lines: to_entries[] | "\(.key) = \(.value)";

def include_lines($steps):
  .[1] as $config
  | "", ($steps | map(.id) | distinct | join(", ") | comment), "step \"Change Suricata's settings\"",
    (["include_in", $config, .[2]] | map(word) | join(" ")) + " <<'YAML'", .[3], "YAML",
    (["unmet", "configured", $config, (.[4] | fromjson | dump_lines)] | command),
    "", "step \"Restart Suricata\"",
    "if awaits restarted_since \(($config | sub("[^/]*$"; "")) + .[2] | word); then",
    ([($steps[].edits[] | select(startswith("Remove '--set ") or endswith("other capture option."))),
      ($steps[].values.order | strings | "Name no interface on its command line."),
      "Restart Suricata now: it reads its settings only as it starts."] | distinct[] | "  " + say),
    "fi";

def environment_lines:
  [.steps[] | select(.kind == "environment").values | to_entries[] | "\(.key)=\(.value)"] | select(. != [])
  | "", "step \"Set Suricata's environment\"", (["set_environment"] + . | command),
    "", "step \"Restart Suricata with that environment\"", "if awaits runs_with \(map(word) | join(" ")); then",
    "  " + ("Restart Suricata now: it gets its environment only as it starts." | say), "fi";

def edits_by_hand($steps):
  "", "step " + ("Suricata's settings are yours to make, as \(.[1])" | message),
  ([$steps[].edits[]] | merged_edits[], "Then restart Suricata.",
   (select(any($steps[].values[]; . == "cluster_qm" or . == "cluster_cpu")) | "That fanout needs the queues, so run this script at each boot, before Suricata.") | say),
  ($steps | map(.id) | distinct[] | "step \(word) && awaits check_passes \(word)");

# The steps and the evidence for an id that has no setting to make, or more than settings.
def evidence_lines($own; $operator):
  .[0] as $id
  | "", "step " + ("\($id): \($own[0].title)" | message),
    ($own[] | "When this script was made (\(.verdict)): \(if .subject == "machine" then "" else .subject + ": " end)\(.found)." | say),
    ($operator[] | .fix | lines[] | "To do: " + . | say),
    (select($own[0].expected != "") | "What follows should show: \($own[0].expected)." | say),
    (.[1:][] | if contains("$port") then "for port in \"${ports[@]}\"; do \(.); done" else . end),
    "awaits check_passes \($id | word)";

# Adds the steps that set again what a link reset can lose. $holds has KIND PORT KEY VALUE of what is right now.
def with_kept($holds):
  .steps as $steps
  | def planned($port; wanted): [$steps[] | select(.target == $port and wanted) | .values] | add // {};
    def kept:
      select(planned(.[1]; .cost == "link-reset") != {})
      | . as [$kind, $port, $key]
      | planned($port; .kind == $kind) as $own
      # A plan gives new queues their hash, and sets all of a port's interrupts or none.
      | planned($port; .kind == "channels") as $queues
      | select(if $kind == "irq" then $own == {}
               elif $kind == "rss" then $queues == {} and ($own | has($key) or has("hkey") | not)
               else ($own | has($key) | not) and all($queues[]; . != "1") end);
    # A key alone makes some drivers rebuild the table.
    def with_own_table: .target as $port | .values += (if .kind == "rss" then planned($port; .kind == "rss") else {} end);
  .steps += ([$holds[] | kept] | group_by(.[:2]) | map(
    {kind: .[0][0], target: .[0][1], values: (map({(.[2]): .[3]}) | add), cost: "live", kept: true}
    | .order = {"hash-fields": 80, rss: 81, irq: 90}[.kind] + 0.5 | .layout = true | with_own_table))
  | .steps |= sort_by(.order);

def step_label($results):
  if .kept then "Keep the \({"hash-fields": "hashed fields", rss: "RSS settings", irq: "interrupts' CPUs"}[.kind]) of \(.target), which a link reset can lose"
  else "\(about): \(title($results))\(if .cost == "link-reset" then " (resets the link)" else "" end)" end;

# Gives each step its label. Where a fix takes several steps, the verification must tell them apart.
def numbered_labels($results):
  map(.caption = step_label($results)) | map(.caption) as $labels
  | to_entries | map(.key as $at | .value | .caption as $own | [$labels | to_entries[] | select(.value == $own).key] as $same
                     | if ($same | length) > 1 then .caption += ", part \(($same | index($at)) + 1) of \($same | length)" else . end);

($more | records) as $more
| ($judged | records | results) as $results
| ($more | of_type("port")) as $ports
| ($more | of_type("sensor")[0]) as [$config, $enter]
| ($more | of_type("irq") | by_first) as $irqs
# A script restarts nothing, so it attaches no filter.
| del(.steps[] | select(.kind == "xdp-program"))
| . as $plan
| (with_kept($more | of_type("holds")).steps | map(select(.cost | IN("live", "link-reset", "reboot"))) | numbered_labels($results)) as $labelled
| ($more | of_type("evidence")
   | map(.[0] as $id | select(any($plan.operator[]; .id == $id) or all($plan.steps[]; .id != $id)))) as $evidence
| def own_steps(wanted):
    $labelled[] | select(.cost | wanted) | "", "step " + (.caption | message), step_lines($ports | by_first; $irqs);
  [own_steps(. != "reboot"),
   ($more | of_type("include")[] | .[0] as $name | include_lines($edits[0] | map(select(.instance == $name)))),
   ($more | of_type("by-hand")[] | .[0] as $name | edits_by_hand($edits[0] | map(select(.instance == $name)))),
   environment_lines,
   own_steps(. == "reboot"),
   ($evidence[] | .[0] as $id
    | evidence_lines($results | map(select(.id == $id)); $plan.operator | map(select(.id == $id))))] as $body
| (.profile == "symmetric-rss" or .profile == "per-cpu") as $follows_queues
| [select(.steps != []) | (select(any(.steps[]; .kind == "environment")) | "undo_environment"), "need_root", ($ports[] | "need_port " + (.[0] | word)), ($judged | records | of_type("bond")[] | "need_port " + (.[0] | word)),
   (.steps[] | select(.cost == "link-reset") | "\(check_line) 2>/dev/null || guard_reset \(.target | word)"),
   ($more | of_type("include")[] | .[0] as $name
    | select(any($edits[0][] | select(.instance == $name); $follows_queues and .layout or any(.values[]; . == "cluster_qm" or . == "cluster_cpu")))
    | "includes \(.[1] | word) \(.[2] | word) ||",
      "  consent half-profile " + ("A reboot keeps Suricata's fanout and loses the queues that it needs. Use 'suritune apply', or run this script at each boot, before Suricata" | message)),
   ([$ports[][0] | select(. as $port | any($plan.steps[]; .target == $port or (.target | tostring | contains("/\($port)/"))))]
    | select(. != []) | ["save_ports"] + . | command),
   ([($more | of_type("doubtful-key")[][0]) as $port | .steps[] | select(.kind == "rss" and .target == $port)
     | .values.hkey | values | ($port | word), key_word($port)] | select(. != []) | ["try_keys"] + . | folded)] as $guards
| "#!/usr/bin/env bash",
  ("Tunes \(.host // "a sensor") for Suricata, in the \(.profile) profile: \(.reason)." | comment),
  "# Made by 'suritune plan'; it needs no suritune. It skips each step that is already set.",
  "#",
  ("It resets \(.steps | link_resets)." | comment),
  ($ports[] | select(.[2] == "yes" and $plan.steps != []) | "Take care: \(.[0]) has an address or a route, and may be your way in; it is refused without ALLOW=addressed-port." | comment),
  (select($enter != "") | "Run it in Suricata's network namespace, after: \($enter)" | comment),
  "# It restarts nothing and does not change the kernel command line. Settings of the kernel and the NICs last until a reboot.",
  "# DRY_RUN=yes shows what it would do. UNDO=yes undoes its changes; with IFACE=PORT, only those on that interface.",
  "# It refuses to reset an interface that Suricata uses, and then names the word that ALLOW needs.",
  "# Exit status: 0 all is set, 1 a step failed, 2 it changed nothing, 3 you must do or check the rest.",
  (.notes[] | "Note: " + . | comment),
  (select($evidence == []) | .operator[] | "#", ("For you, \(about): \(.found)." | comment), (.fix | lines[] | "Fix: " + . | comment)),
  "set -u -o pipefail", "shopt -s extglob", "export LC_ALL=C", "DRY_RUN=${DRY_RUN-}",
  (select(.steps != []) | "NAME=plan-\(reduce ($body | join("") | explode[]) as $code (0; (. * 31 + $code) % 1000000007))",
   "ALLOW=${ALLOW-} SAVED=${SAVED:-/var/lib/suritune-examples/saved}"),
  (select(any($evidence[][]; contains("$port"))) | "ports=(\($ports | map(.[0] | word) | join(" ")))"),
  (select(any($evidence[][]; contains("show_keys"))) | "config=\($config | word)"),
  "", "main() {",
  # The text of the include file stands as it is.
  ($guards + $body + ["", "verify"] | if .[0] == "" then .[1:] else . end | .[]
   | if . == "" or . == "YAML" or startswith("%YAML") then . else "  " + . end),
  "}", "",
  ($guards + $body + ["step", "verify"] | map(select(startswith("%YAML") or test("^ *echo ") | not) | sub("^step .*"; "step")) | functions),
  "(($# == 0)) || { echo 'This takes no arguments; set variables, such as DRY_RUN=yes.' >&2 && exit 2; }",
  "main"
