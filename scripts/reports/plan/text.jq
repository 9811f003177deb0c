# The text of `suritune plan`.
include "core/records";
include "core/terminal";

def line($name): wrap($width - 14) | labelled($name | pad(14));

def interrupts:
  if .capture_method == "dpdk" then empty
  elif .irq_cpus == [] then "interrupts not pinned"
  elif .irq_cpus - .worker_cpus == [] then "each queue's interrupt on the worker that reads it"
  else "the interrupt on CPU \(.irq_cpus | cpu_ranges)" end;

def interface($held):
  [(.node | values | "node \(.)"), (.queues | counted("queue") + if . > 1 and all($held[]; .id != "nic.rss-key") then " with a symmetric hash" else "" end),
   (.ring | values | "RX ring of \(.) descriptors"), (if .adaptive then "adaptive moderation" else .rx_usecs | values | "rx-usecs \(.)" end),
   .cluster_type // .capture_method,
   (.threads | counted("worker")) + (.worker_cpus | if . == [] then ", not pinned" else " on CPUs \(cpu_ranges)" end),
   interrupts, (select($held != []) | "except for the waived settings")] | join("; ");

# A step with a command for each of 34 queues would push the rest off the screen.
def step_lines:
  [(.[].commands | if length > 4 then .[:2] + [length - 2] else . end
    | .[] | if type == "number" then "... and \(.) more, which --format script shows" else "$ " + . end),
   ([.[].edits[]] | merged_edits[] | wrap($width - 16)[])];

def runs_of(key):
  reduce .[] as $step ([];
    if length > 0 and (.[-1][0] | key) == ($step | key) then .[length - 1] += [$step] else . + [[$step]] end)
  | .[];

def span(least; most): if least == most then "\(most)" else "\(least) to \(most)" end;
def gigabits: if . >= 1e9 then "\(. / 1e8 | round / 10) Gbit/s" else "\(. / 1e6 | round) Mbit/s" end;

def cpu_answer:
  if .basis == "tune"
  then "\(.rate | gigabits) needs \(.workers_most | counted("worker")) on \(.cores_most | counted("core")), or \(.workers_least) with no headroom."
  else "\(.rate | gigabits) needs \(span(.workers_least; .workers_most)) workers on \(span(.cores_least; .cores_most)) cores." end
  + " This plan has \(.workers) on \(.cores | counted("core")), which "
  + {enough: "is enough.", short: "is too few.",
     doubtful: (if .basis == "tune" then "leaves too little headroom." else "may be enough." end)}[.cpus];

def memory_answer:
  "It needs \(.memory_bytes | show_bytes) of RAM. "
  + if .ram_bytes then "This machine has \(.ram_bytes | show_bytes), which is \(if .memory == "enough" then "enough" else "too little" end)."
    else "This machine's RAM is unknown (--memory)." end;

def basis:
  if .basis == "tune" then
    "tune measured \(.cpu_per_packet * 1e7 | round / 10) microseconds for each packet of \(.packet_bytes) bytes, and a speedup of \(.speedup * 100 | round / 100). "
    + "With \(.live_percent)% more for live capture, a worker alone on a core inspects \(.worker_bits_most | gigabits)."
    + (.other_cpu | if . then " That was on \(.), and this machine's CPU may differ." else "" end)
  else "On other sensors, a worker alone on a core inspected \(.worker_bits_least | gigabits) to \(.worker_bits_most | gigabits). "
    + "Measure yours with 'suritune tune', and give its result to --tuned." end
  + " A second worker on a core adds \(.smt_percent)%. For headroom, workers are at most \(.busy_percent)% busy.";

def why: "\(.id)\(of_subject): \(.reason)";

def steps:
  runs_of(.cost) | .[0].cost as $cost
  | [runs_of(why) | (.[0] | why | wrap($width - 14)[] | paint("1"; $colour)), "  " + step_lines[]]
  | labelled("  \($cost | swap("-"; " "))" | pad(14));

("The sensor after this plan" | paint("1"; $colour)),
("\(.profile): \(.reason)" | line("Profile")),
(.held_back as $held | .interfaces[] | .name as $name | interface($held | map(select(.subject == $name))) | line($name + " ")),
(.housekeeping | "CPUs \(cpu_ranges), which run the system and Suricata's management threads" | line("Housekeeping")),
(.isolated | select(. != []) | "CPUs " + cpu_ranges | line("Isolated")),
(.reserved | select(. != []) | "CPUs " + cpu_ranges | line("Reserved")),
(.memory | values
 | "\(.ceiling_bytes | show_bytes) of \(.ram_bytes | show_bytes) with every memcap full, not counting rules. "
   + "A plan raises rings and memcaps only while this total stays within \(.raised_within_percent)% of RAM"
 | line("Memory")),
(.sizing | values | ("\(cpu_answer) \(memory_answer)" | line("Sizing")), (basis | line("Basis"))),
(.notes[] | line("Note")),
"",
(if .steps == [] then "Nothing to change."
 else ("The steps, in order. The left column says how they interrupt capture; live steps do not." | paint("1"; $colour)),
   (.steps | steps) end),
(.operator | select(. != []) | "", ("'suritune apply' does not fix these findings. 'suritune check --only NAME' shows how to fix each." | paint("1"; $colour)),
  (map("  \(.id): \(.title)") | distinct[])),
(select(.steps != []) | "", "Nothing was changed. 'suritune apply' carries out the steps, and 'suritune revert' undoes them.")
