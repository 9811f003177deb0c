# Words that the reports of `suritune diagnose` share.
include "core/records";
include "core/terminal";

def kind_name:
  {statistics: "statistics", events: "EVE events", yaml: "suricata.yaml", "dump-config": "--dump-config", "build-info": "--build-info",
   "suricata-log": "Suricata's log", "kernel-log": "the kernel's log", systemd: "systemd's messages", "ip-link": "ip link",
   interrupts: "/proc/interrupts", "pf-ring": "PF_RING's state", snapshot: "a snapshot"}[.] // .;

def by_name: . as $inputs | map(.name) | distinct[] as $name | $inputs | map(select(.name == $name));

def read_lines:
  .inputs | map(select(.used)) | by_name
  | (map(select(.kind != "live").kind | kind_name) | join(", ")) as $kinds
  | .[0].name + (if $kinds == "" or $kinds == .[0].name then "" else ": " + $kinds end) + (map(.remark | values) | distinct | in_brackets);

def left_out_lines:
  .inputs[] | select(.used | not) | "\(.name): \(if .kind == "unknown" then "" else "\(.kind | kind_name): " end)\(.remark)";

def ask_heading: if .causes == [] then "To decide, run" else "To narrow it down, run" end;
def ask_pairs: [.ask, .ask_reasons] | transpose[];
def ask_closing: select(.ask - ["sudo suritune diagnose"] != []) | "Then give the output to suritune diagnose, with what you gave it now.";

def outcome_tone: {fault: "fail", warning: "warn", undecided: "unknown", clear: "pass"}[.outcome];
