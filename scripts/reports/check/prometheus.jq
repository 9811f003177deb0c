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

($stages | records | funnel | parts) as $parts
| gauge("audit_info"; "The profile that was judged, and the versions that were found.";
    [{profile, version: .versions.suritune, kernel: .versions.kernel, suricata: .versions.suricata}, 1]),
  gauge("audit_timestamp_seconds"; "When the sensor was read, in seconds since 1970."; [{}, (.time | fromdate? // null)]),
  gauge("audit_window_seconds"; "How long the counters were watched."; [{}, .window]),
  gauge("audit_failed"; "1 if a recommendation failed, as in the exit status of suritune check.";
    [{}, if .failed then 1 else 0 end]),
  gauge("verdict"; "1 for the verdict that a recommendation has on a subject."; verdicts),
  gauge("waivers"; "The waivers of the site file, by state.";
    ("used", "unused", "expired") as $state | [{state: $state}, ([.waivers[]? | select(.state == $state)] | length)]),
  gauge("packets_per_second"; "The load during the window."; [{}, .packets_per_second]),
  gauge("stage_packets"; "Packets that reached a stage during the window."; $parts[] | [.labels, .packets_in]),
  gauge("stage_lost_packets"; "Packets that a stage lost during the window."; $parts[] | [.labels, .lost]),
  gauge("loss_ratio"; "The share of packets lost during the window, at all the stages that can be seen.";
    [{}, (.loss_percent | values / 100)]),
  # It comes last, so that `suritune metrics` can tell a whole answer from one that was cut off.
  gauge("audit_success"; "1 if the audit ran to its end, whatever it found."; [{}, 1])
