# The text of `suritune plan`.
include "core/records";
include "core/terminal";

def line($name): wrap($width - 14) | labelled($name | pad(14));

def interrupts:
  if .irq_cpus == [] then "interrupts left to the system"
  elif .irq_cpus - .worker_cpus == [] then "each queue's interrupt on the worker that reads it"
  else "the interrupt on CPU \(.irq_cpus | cpu_ranges)" end;

def interface($held):
  [(.node | values | "node \(.)"), (.queues | counted("queue") + if . > 1 and all($held[]; .id != "nic.rss-key") then " with a symmetric hash" else "" end),
   (.ring | values | "\(.) descriptors"), (if .adaptive then "adaptive moderation" else .rx_usecs | values | "rx-usecs \(.)" end),
   .cluster_type,
   (.threads | counted("worker")) + (.worker_cpus | if . == [] then ", not pinned" else " on CPUs \(cpu_ranges)" end),
   interrupts, (select($held != []) | "but see what is waived")] | join("; ");

# A step with a command for each of 34 queues would push the rest off the screen.
def step_lines:
  [(.[].commands | if length > 4 then .[:2] + [length - 2] else . end
    | .[] | if type == "number" then "... and \(.) more, which --format script shows" else "$ " + . end),
   ([.[].edits[]] | merged_edits[] | wrap($width - 16)[])];

def runs_of(key):
  reduce .[] as $step ([];
    if length > 0 and (.[-1][0] | key) == ($step | key) then .[length - 1] += [$step] else . + [[$step]] end)
  | .[];

def why: "\(.id)\(of_subject): \(.reason)";

def steps:
  runs_of(.cost) | .[0].cost as $cost
  | [runs_of(why) | (.[0] | why | wrap($width - 14)[] | paint("1"; $colour)), "  " + step_lines[]]
  | labelled("  \($cost | swap("-"; " "))" | pad(14));

("\(.profile): \(.reason)" | line("Profile")),
(.held_back as $held | .interfaces[] | .name as $name | interface($held | map(select(.subject == $name))) | line($name + " ")),
(.housekeeping | cpu_ranges | line("Housekeeping")),
(.isolated | select(. != []) | cpu_ranges | line("Isolated")),
(.reserved | select(. != []) | cpu_ranges | line("Reserved")),
(.memory | values
 | "\(.ceiling_bytes | show_bytes) of \(.ram_bytes | show_bytes) with every memcap full, rules aside; nothing is raised past \(.raised_within_percent)% of RAM"
 | line("Memory")),
(.notes[] | line("Note")),
"",
(if .steps == [] then "Nothing to change."
 else ("\(.steps | length | counted("step")), in order, with what each costs and what asks for it" | paint("1"; $colour)), (.steps | steps) end),
(.operator | select(. != []) | "", ("Left to you; 'suritune check --only ID' gives each in full" | paint("1"; $colour)),
  (map("  \(.id): \(.title)") | distinct[])),
(select(.steps != []) | "", "Nothing was changed. 'suritune apply' carries these steps out, and 'suritune revert' undoes them.")
