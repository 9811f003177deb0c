# Words and lines that the reports of `suritune drops` and `suritune compare` share.
include "core/records";
include "core/terminal";
include "model/funnel";

def rate: if .packets and (.seconds // 0) > 0 then (.packets | tonumber) / .seconds else null end;
def share: if .lost == null then "" else .percent | show_percent end;
def signs_text: "\(.syn | show_count) SYNs, \(.synack | show_count) SYN-ACKs, \(.gaps | show_count) gaps in \(.sessions | show_count) TCP sessions";

def origin:
  [(.host // .file | values | if . == "-" then "standard input" else printable end), (.time | values | show_time)] | join(", ");

def load_text:
  [(.packets_per_second | values | show_packet_rate), (.bits_per_second | values | select(. > 0) | show_bit_rate)]
  | if . == [] then "unknown" else join(", ") end;

def span_text:
  (first(.funnel[] | select(.stage == "memcaps" or .stage == "capture-ring") | .seconds | values) // null) as $own
  | if .source == "statistics" then
      (if $own == null then "the whole" elif $own == .runs[.judged_run - 1].uptime then "all \($own | show_span)" else "the last \($own | show_span)" end)
      + " of \(if (.runs | length) > 1 then "run \(.judged_run)" else "the run" end)"
    elif .window == null then "no window"
    elif $own and ($own - .window | fabs) >= 0.5 then "\(.window | show_span) of the kernel's counters and \($own | show_span) of Suricata's"
    else .window | show_span end;

# A sentence or more for each stage whose count is not what the stage before it passed on.
def step_note: .funnel[] | select(.difference) | "\(.title): \(.difference.explanation)";

def stretch_text:
  "\(.drops | show_count) of \(.packets | show_count) packets"
  + (if .seconds then " in \(.seconds | show_span)" else "" end);

def worst_text:
  "\(.percent | show_percent), \(stretch_text)"
  + if .time then ", ending at \(.time | show_time)" elif .uptime then ", ending \(.uptime | show_span) into the run" else "" end;

def spikes_text:
  select(.spikes > 0)
  | (.spikes | counted("spike")) + if .period_seconds then ", every \(.period_seconds) s" elif .spikes > 2 then ", with no fixed period" else "" end;

def most_runs: 5;
def run_text:
  [(.uptime | values | "up \(show_span)"), (.records | counted("record")), (.last_time | values | "until \(show_time)")] | join(", ");

# Pairs of a label and a text.
def run_figures:
  def loss: if .percent then "\(.percent | show_percent), \(stretch_text)" else "no traffic counted" end;
  ["lifetime", loss],
  (select(.percent and .records > 1)
   | ["recent", (.recent | loss)], (select(.drops != 0) | ["worst", (.worst | worst_text)], ["spikes", spikes_text] | select(length > 1)));

def file_limits:
  "Statistics cannot show what the NIC and the kernel lose, how busy the workers are, or any setting. For those, run 'suritune drops' on the sensor, or on a file from 'suritune snapshot'.";

def no_cause:
  if .outcome == "unknown" then "No cause can be named from what was seen."
  elif .outcome == "warning" then "Nothing fails now, so no cause is named."
  elif .loss_percent > 0 then "That is within the limits, so no cause is named." else "No cause of loss was found." end;

# A report's headline has the colour of its outcome.
def tone: {losing: "fail", fault: "fail", warning: "warn", unknown: "unknown", clear: "pass"}[.outcome];
def in_tone($tone; $colour): paint({fail: "1;31", warn: "1;33", unknown: "1", pass: "32"}[$tone]; $colour);

def cause_lines($width; $colour):
  to_entries[] | .key as $rank | .value
  | .commands as $commands
  | "", ("\($rank + 1). \(.title)\(of_subject) (\(.certainty))" | wrap($width)[] | paint(1; $colour)),
    ([.evidence[] | wrap($width - 12)[]] | labelled("  evidence  ")),
    ([.related[] | "\(.id): \(.found)" | wrap($width - 12)[]] | labelled("  related   ")),
    # A command is never wrapped, so that it can be pasted.
    ([.fix | split("\n")[] | . as $line | if any($commands[]; . == $line) then "$ " + . else wrap($width - 12)[] end]
     | labelled("  try first ")),
    (.id | values | "  more      suritune explain \(.)");

# An array of percentages, as at most that many marks. Each shows the worst that it stands for.
def sparkline($columns):
  length as $count | ([$count, $columns] | min) as $marks | max as $most
  | [range($marks) as $i | .[($i * $count / $marks | floor):(($i + 1) * $count / $marks | floor)] | max
     | if . == null then " " elif . == 0 then "_" else ["▂", "▃", "▄", "▅", "▆", "▇", "█"][[(. / $most * 7 | ceil) - 1, 6] | min] end]
  | join("");

def reason_words: {
  "blocked-midstream": "blocked for a missing handshake", "blocked-app-layer": "blocked at a parser's error",
  "blocked-invalid": "blocked as invalid", "blocked-flows": "in flows that an exception policy blocked",
  "blocked-memcap": "blocked at a memcap", "blocked-error": "blocked at an error of the capture", "unsent": "unsent",
  "rules": "blocked by rules, which is no loss", "unexplained": "blocked for a reason that is not counted"};

# On a funnel; nothing unless packets were held back.
def forwarding_text:
  .[] | select((.reasons // []) != [])
  | "Inline, \([(.packets_in | tonumber) - (.reasons | map(.packets) | add), 0] | max | show_count) packets were passed on. Of the rest: "
    + (.reasons | map("\(.packets | show_count) \(reason_words[.reason])") | join("; ")) + ".";

def funnel_lines($width; $in_full):
  def row($name): [$name, (.packets_in | show_count), (.lost | show_count), share,
                   if .lost == null then "not available" + (if $in_full then ": \(.unseen)" else "" end)
                   else .counter + (if .unseen then "; partly unknown" else "" end) end];
  [["Stage", "Packets in", "Lost", "Share", "Counter"],
   (.funnel[] | row(.title), (select($in_full) | .parts | select(length > 1)[] | row("  " + .subject)))] as $rows
  | [$rows | map(.[:4] + ["|"]) | table([1, 2, 3]) | .[:-1]] as $starts
  | range($rows | length) as $i
  | $rows[$i][4] | ([$width - ($starts[$i] | length), 20] | max) as $room
  | if $in_full then wrap($room) else [clip($room)] end | labelled($starts[$i]);

def show_load: if . == null then "-" else "\(.)%" end;

# The busiest that fit, in their own order, under a heading.
def busiest($most; load; $heading; row; $noun):
  length as $count
  | (if $count > $most then to_entries | sort_by(.value | load) | .[-([$most - 1, 1] | max):] | sort_by(.key) | map(.value) else . end) as $shown
  | ([$heading, ($shown[] | row)] | table([1, 2, 3, 4])),
    (select($count > ($shown | length)) | "and \($count - ($shown | length) | counted("quieter \($noun)"))");

def worker_lines($most):
  .workers | select(length > 0)
  | busiest($most; [.drops, .busy_percent, .packets]; ["Worker", "Packets", "Drops", "Busy", "Waiting"];
            [.name, (.packets, .drops | show_count), (.busy_percent, .waiting_percent | show_load)]; "worker");

def queue_lines($most):
  .queues | select(length > 0)
  | busiest($most; .packets; ["Queue", "Packets", "CPU", "Softirq"];
            ["\(.port) \(.queue)", (.packets | show_count), "\(.cpu // "-")", (.softirq_percent | show_load)]; "queue");

# Side by side where both fit.
def spread_lines($width; $most):
  [worker_lines($most)] as $workers | [queue_lines($most)] as $queues
  | ($workers | map(length) | max // 0) as $left
  | if $workers == [] or $queues == [] then $workers[], $queues[]
    elif $left + 4 + ($queues | map(length) | max) <= $width
    then [$workers, $queues] | transpose[] | (.[0] // "" | pad($left + 4)) + (.[1] // "") | sub(" +$"; "")
    else worker_lines($most / 2 | floor), queue_lines($most / 2 | floor) end;
