# `suritune report` as CSV: one row a sensor, the worst first, then those that are missing.
include "core/terminal";
include "reports/fleet/lines";

# A spreadsheet runs a cell that starts with one of these, even after spaces, unless an apostrophe comes first.
# Where its separator is the semicolon, a cell also starts after each of those.
def as_text:
  def guarded: if explode | map(select(. != 32 and . != 34))[:1] | inside("=+-@＝＋－＠" | explode) and . != [] then "'" + . else . end;
  printable | if contains(";") then split(";") | map(guarded) | join(";") else guarded end;

def state:
  if .losing then "dropping" elif .unjudged then "not judged" elif .failed then "failing"
  elif .lost_lately then "dropped earlier" elif .stale then "stale" else "well" end;

def yes_no: if . then "yes" else "no" end;
def words: if . == [] then null else join(" ") end;

def row($ids):
  [.verdicts[]] as $verdicts
  | def ids_of($verdict): [$ids[$verdicts[[$verdict]][]]] | words;
    {sensor: .name, state: state, time, stale: (.stale | yes_no), loss_percent, loss_partial: (.loss_partial | yes_no), past_loss_percent,
     loss_waiver, packets_per_second, bits_per_second, worker_load_percent}
    + (.rules | {rules_loaded: .loaded, rules_failed: .failed, rules_age_seconds: .age, rules_loaded_age_seconds: .loaded_age})
    + .versions + {profile} + .counts
    + {fail_ids: ids_of("fail"), warn_ids: ids_of("warn"), waived_ids: ids_of("waived"),
       expired_waivers: (.expired_waivers | unique | words), differs: (.differs | map(.about) | words), unjudged, file};

def header:
  ["sensor", "state", "time", "stale", "loss_percent", "loss_partial", "past_loss_percent", "loss_waiver", "packets_per_second",
   "bits_per_second", "worker_load_percent", "rules_loaded", "rules_failed", "rules_age_seconds", "rules_loaded_age_seconds",
   "suricata", "kernel", "suritune", "profile", "fail", "warn", "unknown", "waived", "fail_ids", "warn_ids", "waived_ids",
   "expired_waivers", "differs", "unjudged", "file"];

(.findings | map(.id)) as $ids | header as $header
| ($header | join(",")),
  ((.sensors[] | row($ids)), (.missing[] | {sensor: ., state: "missing"})
   | [.[$header[]] | if type == "string" then as_text else . end] | @csv)
