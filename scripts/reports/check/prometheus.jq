# An audit and the records of its funnel, in Prometheus's text format. No label holds a finding's text.
include "core/records";
include "model/funnel";

def escaped: swap("\\"; "\\\\") | swap("\""; "\\\"") | swap("\n"; "\\n");
def label_set: to_entries | map("\(.key)=\"\(.value // "" | escaped)\"") | if . == [] then "" else "{\(join(","))}" end;

# A sample is [LABELS, VALUE]. What was not seen has no sample, since zero would read as healthy.
def gauge($name; $help; samples):
  [samples | select(.[1] != null)] | select(length > 0)
  | "# HELP suritune_\($name) \($help)", "# TYPE suritune_\($name) gauge",
    (.[] | "suritune_\($name)\(.[0] | label_set) \(.[1])");

# A process id would start new series at each restart, so the subjects that only it tells apart share one.
def lasting_subject: .subject | sub("@[0-9]+$"; "@other");

def verdicts:
  .results | map(.subject = lasting_subject) | group_by(.id, .subject)[]
  | min_by(rank)
  | [{id, subject, level, verdict}, 1];

def parts:
  map(.stage as $stage | .parts | map(select(.lost != null) | .subject = lasting_subject) | group_by(.subject)[]
      | {labels: {stage: $stage, subject: .[0].subject}, packets_in: sum(.packets_in), lost: sum(.lost)});

def rule_sets:
  (.time | fromdate? // null) as $now | def time_of($age): if $now and $age then $now - $age else null end;
  [.instances[] | select(.rules) | .rules + {subject: .name} | .subject = lasting_subject] | group_by(.subject)
  | map(min_by(.loaded) | . + {labels: {subject}, written_at: time_of(.written_age), loaded_at: time_of(.loaded_age)});

def bit: if . == null then null elif . then 1 else 0 end;

($stages | records | funnel | parts) as $parts | rule_sets as $rules
| gauge("audit_info"; "The profile that was checked, and the versions that were found.";
    [{profile, version: .versions.suritune, kernel: .versions.kernel, suricata: .versions.suricata}, 1]),
  gauge("audit_timestamp_seconds"; "When the sensor was read, in seconds since 1970."; [{}, (.time | fromdate? // null)]),
  gauge("audit_window_seconds"; "How long the counters were watched."; [{}, .window]),
  gauge("audit_failed"; "1 if a recommendation failed, as in the exit status of suritune check.";
    [{}, (.failed | bit)]),
  gauge("verdict"; "1 for the result that a recommendation has on a subject."; verdicts),
  gauge("waivers"; "The waivers of the site file, by state.";
    ("used", "unused", "expired") as $state | [{state: $state}, ([.waivers[]? | select(.state == $state)] | length)]),
  gauge("packets_per_second"; "The load during the window."; [{}, .packets_per_second]),
  gauge("worker_load_ratio"; "The CPU use of the busiest worker during the window, from 0 to 1."; [{}, (.worker_load_percent | values / 100)]),
  gauge("rules"; "The rules of the last load, by what became of them.";
    $rules[] | ("loaded", "failed", "skipped") as $state | [.labels + {state: $state}, .[$state]]),
  gauge("rules_written_timestamp_seconds"; "When the largest rule file was written, in seconds since 1970."; $rules[] | [.labels, .written_at]),
  gauge("rules_loaded_timestamp_seconds"; "When Suricata last loaded its rules, in seconds since 1970."; $rules[] | [.labels, .loaded_at]),
  gauge("rules_too_old"; "1 if the rules are older than the site's limit."; $rules[] | [.labels, (.too_old | bit)]),
  gauge("rules_reload_overdue"; "1 if the rule files have changed, and Suricata has long not loaded them."; $rules[] | [.labels, (.reload_overdue | bit)]),
  gauge("stage_packets"; "Packets that reached a stage during the window."; $parts[] | [.labels, .packets_in]),
  gauge("stage_lost_packets"; "Packets that a stage lost during the window."; $parts[] | [.labels, .lost]),
  gauge("loss_ratio"; "The share of packets lost during the window, at all the stages that have a counter.";
    [{}, (.loss_percent | values / 100)]),
  # It comes last, so that `suritune metrics` can tell a whole answer from one that was cut off.
  gauge("audit_success"; "1 if the audit ran to its end, whatever it found."; [{}, 1])
