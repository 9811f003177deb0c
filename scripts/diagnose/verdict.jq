# The one answer of `suritune drops`. Its outcome, its headline, each stage's colour and its exit status are all
# decided here, from the checks' verdicts and from what the evidence lacks.
include "core/records";
include "core/terminal";
include "model/funnel";

def stage($name): .funnel[] | select(.stage == $name);
def has_lost: (.lost // 0) != 0;

# On a funnel. Each stage and part gets a state: unknown, none, minor, or losing where a check fails on its loss.
# A check can answer for two stages, and none fails on a handful.
def with_states($results; $limits):
  def state($fails):
    if .lost == null then "unknown" elif has_lost | not then "none"
    elif $fails and (.lost | tonumber) >= $limits.fewest then "losing" else "minor" end;
  map(.judged_by as $ids
      | [$results[] | select(.verdict == "fail" and (.id as $id | any($ids[]; . == $id))).subject] as $failing
      | .state = state($failing != [])
      # Totals of several ports stand under their Suricata, which is no check's subject.
      | (any(.parts[].subject; . as $subject | any($failing[]; . == $subject)) | not) as $pooled
      | .parts |= map(.subject as $subject | .state = state(any($failing[]; $pooled or . == $subject))));

# On a funnel. stats.log leaves zeros out, but so does a cut or a filter.
def without_unseen_drops($flaws):
  def blank: . + {packets_in: null, lost: null, percent: null, counter: null, unseen: "the statistics have no count of drops"};
  map(if $flaws["no-drops"] and .stage == "capture-ring" then blank | .parts |= map(blank) else . end
      | if $flaws["no-drops"] and .difference.previous_stage == "capture-ring" then .difference = null else . end);

def flaw_text:
  {damaged: "The file cannot be read to its end: \(.value). Whatever came later is unknown.",
   cut: "The file is truncated inside a record, so whatever came later is unknown.",
   "open-ended": "The only record lacks its last rows, so loss that they would count is unknown.",
   "no-drops": "The statistics have no count of drops. Give whole records, not some of their rows.",
   "capture-only": "Only the capture's counts could be read for this stretch, so loss inside Suricata is unknown.",
   error: "The file also contains an error from Suricata's log, which is not checked here: \(.value | printable)"}[.key];

# Why the figures may not be those of now, as sentences. $judged is null for a sensor, whose window is now.
def doubts($flaws; $judged; $limits):
  stage("capture-ring") as $ring
  | ($ring.packets_in // 0 | tonumber) as $packets
  | [($flaws | to_entries[] | flaw_text),
     ($judged.later | values
      | "Suricata then restarted, and has counted \(if . == 0 then "no packet" else "only \(show_count) packet\(if . == 1 then "" else "s" end)" end) since, which proves nothing."),
     ($judged.others | select(. > 0) | "\(. + 1) Suricatas write to this file at once, and only one is checked. Give each a log of its own."),
     (select(.failed | not)
      | if $ring.lost == null or $packets == 0 then empty
        elif $packets < $limits.enough then "Only \($packets | counted("packet")) reached Suricata, too few to show whether it keeps up."
        # All of a long stretch's drops could be of its last five minutes.
        elif $judged and $ring.seconds > 600 and ($ring.lost | tonumber) >= $limits.fewest
             and $ring.percent * $ring.seconds / 300 >= $limits.percent
        then "These are totals of \($ring.seconds | show_span), which can hide heavy loss now. Give two records from different minutes."
        else .verdicts[] | select(.id == "drops.capture" and .verdict == "unknown") | "The capture cannot be judged\(of_subject): \(.found)."
        end)];

# The checks that lack an input, as sentences. An uneven spread is no loss, and needs figures that many sensors lack.
def unjudged($results; $unread):
  $results | map(select(.verdict == "unknown" and .id != "drops.balance" and ([.id, .subject] as $key | any($unread[]; . == $key))))
  | group_by(.found) | map("\(map(.id) | distinct | join(", ")) cannot be judged\(.[0] | of_subject): \(.[0].found).");

def when($judged):
  (first(stage("capture-ring", "memcaps").seconds | values) // null) as $seconds
  | if $judged == null or $seconds == null then ""
    elif $judged.later or $judged.others > 0 then " in the last \($seconds | show_span) of run \($judged.run)"
    elif $seconds == .runs[$judged.run - 1].uptime then " in the \($seconds | show_span) since Suricata started"
    else " in the log's last \($seconds | show_span)" end;

# The loss that was counted, at the stage that matters most.
def loss_text($when):
  (.funnel | map(select(has_lost))) as $lossy
  | ($lossy | max_by([.state == "losing", .percent])) as $worst
  | (if ($lossy | length) == 1 then "all" elif ($worst.percent // 0) * 2 > ($lossy | map(.percent) | add) then "most of them" else "some of them" end) as $part
  | (if .loss_percent == null then "" else "\(if stage("capture-ring").lost == null then "At least " else "" end)\(.loss_percent | show_percent) of " end) as $share
  | "\($share)packets were lost\($when), \($part) \($worst.where)."
  | (.[:1] | ascii_upcase) + .[1:];

def cause_text: {likely: "Likely fault: ", possible: "Possible fault: "}[.certainty] + .title + of_subject;

def unknown_text($when):
  stage("capture-ring") as $ring
  | if any(.funnel[]; has_lost) then loss_text($when)
    elif any(.funnel[]; .lost != null) and all(.funnel[]; (.packets_in // 0) == 0) then "There was no traffic, so nothing shows whether packets would be lost."
    elif $ring.lost == null then "Loss cannot be told: \($ring.unseen)."
    elif $ring.packets_in == 0 then "Suricata counted no traffic, so nothing shows whether packets would be lost."
    else "Loss cannot be told." end;

# Loss inside Suricata that a log shows before the stretch that is judged.
def earlier_loss($lifetime; $limits):
  first(.funnel[] | select(.stage != "capture-ring" and .state != "losing") as $stage
        | $lifetime[] | select(.[0] == $stage.stage and .[2] != "" and .[3] != "")
        | ((.[3] | tonumber) - ($stage.lost // 0 | tonumber)) as $lost
        | select($lost >= $limits.fewest and percent($lost; .[2]) >= $limits.percent)
        | "Earlier in the run, \($lost | show_count) packets were lost \($stage.where).") // null;

def warning_text($earlier):
  if .causes == [] then $earlier
  elif .causes[0].cause | . == "past-overflow" or . == "periodic" then "Packets were lost before that: \(.causes[0].evidence[0])."
  else "There is a warning: \(.causes[0] | .title + of_subject)." end;

# On the document, with its causes. $results are all that were judged.
def with_verdict($results; $flaws; $judged; $limits; $lifetime; $unread):
  ($results | map(select(.verdict == "fail"))) as $failures
  | .failed = ($failures != [])
  | .damaged = ($flaws.damaged != null)
  | .funnel |= with_states($results; $limits)
  | .doubts = doubts($flaws; $judged; $limits)
  | (if .source != "statistics" and .causes == [] and .doubts == [] and (stage("capture-ring") | .lost != null and .packets_in != 0)
     then unjudged($results; $unread) else [] end) as $unjudged
  | .doubts += $unjudged
  | when($judged) as $when
  | earlier_loss($lifetime; $limits) as $earlier
  | .outcome = (if any(.funnel[]; .state == "losing") then "losing"
                elif .failed then "fault"
                elif .doubts != [] or (stage("capture-ring") | .lost == null or .packets_in == 0) then "unknown"
                elif .causes != [] or $earlier then "warning"
                else "clear" end)
  | (if any(.funnel[]; has_lost) then loss_text($when) else "No packet was lost at the stages that can be seen\($when | if . == "" then . else "," + . end)." end) as $counted
  | (.causes | map(select(.verdict == "fail"))) as $failing
  | .summary = ([
      if .outcome == "losing" then $counted, (first($failing[] | select(.stage == null)) | cause_text + ".")
      elif .outcome == "fault" then
        (($failing[0] | values | cause_text) // "\($failures[0].id) fails") + ".",
        (select(any(.funnel[]; has_lost)) | $counted),
        ($judged.idle | values | "The log counts no traffic in its last \(show_span).")
      elif .outcome == "unknown" then (if $unjudged == [] then unknown_text($when) else $counted end)
      elif .outcome == "warning" then $counted, warning_text($earlier)
      else $counted, (select(any(.funnel[]; has_lost)) | "That is within the limits.") end,
      .doubts[]] | join(" "))
  # A check that saw only what the file shows has not passed.
  | if $judged and .doubts != [] then .verdicts |= map(if .verdict == "pass" then .verdict = "unknown" else . end) else . end;
