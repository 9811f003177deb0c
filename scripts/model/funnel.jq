# The funnel, from the records of model/funnel.sh.
include "core/records";
include "model/differences";
include "model/methods";

# Digits that jq would round stay a string; diagnose/examine.sh prints them as a number.
def count: if length > 15 then . else number_or_null end;

def percent($part; $whole):
  ($whole | tonumber) as $all | if $all > 0 then [($part | tonumber) * 100 / $all, 100] | min else null end;

# A loss is never rounded down to nothing, nor up to everything.
def show_percent:
  if . == null then "no traffic" elif . > 0 and . < 0.01 then "under 0.01%" elif . >= 99.95 and . < 100 then "99.9%"
  elif . < 0.1 then "\(. * 1000 | round / 1000)%" elif . >= 10 then "\(. * 10 | round / 10)%" else "\(. * 100 | round / 100)%" end;

# A stage has lost too much where one of the checks that it is judged by fails.
def stages: [
  {stage: "feed", title: "TAP or SPAN", judged_by: []},
  {stage: "card", title: "NIC", where: "in the NIC", judged_by: ["drops.nic-errors", "drops.nic-overflow"]},
  {stage: "receive-ring", title: "RX ring", where: "at the NIC's RX ring", judged_by: ["drops.nic-overflow"]},
  {stage: "backlog", title: "Softirq, backlog", where: "in the kernel's backlog", judged_by: ["drops.softnet"]},
  {stage: "capture-ring", title: "AF_PACKET ring", where: "at the AF_PACKET rings", judged_by: ["drops.capture"]},
  {stage: "memcaps", title: "Memcaps", where: "to Suricata's memcaps", judged_by: ["drops.memcaps"]},
  {stage: "reassembly", title: "TCP reassembly", where: "in TCP reassembly", judged_by: ["drops.memcaps", "drops.truncation"]},
  {stage: "forwarding", title: "Forwarding", where: "in forwarding, not sent, or blocked for another reason than a rule", judged_by: ["drops.forwarding"]}];

def sum(field): map(field | values) | if length > 1 then map(tonumber) | add else .[0] end;
def with_percent: .percent = (if .lost and .packets_in then percent(.lost; .packets_in) else null end);
def joined(field; $glue): [.[] | field] | map(values) | distinct | if . == [] then null else join($glue) end;

def part:
  {subject: .[1], packets_in: (.[2] | count), lost: (.[3] | count), percent: null, seconds: (.[4] | number_or_null),
   counter: (.[5] | or_null), unseen: (.[6] | or_null)} | with_percent;

def signs:
  if . == [] then null else transpose | map(map(tonumber) | add) | {syn: .[0], synack: .[1], sessions: .[2], gaps: .[3]} end;

def reasons:
  group_by(.[0]) | map({reason: .[0][0], packets: (map(.[1] | tonumber) | add), fault: {yes: true, no: false}[.[0][2]]})
  | sort_by(-.packets);

# Only an inline sensor has the last stage.
def funnel:
  of_type("part") as $all
  | (of_type("signs") | signs) as $signs
  | (of_type("reason") | reasons) as $reasons
  | (of_type("between") | map(.[0])) as $between
  | other_method as $method
  | stages | map(
      .stage as $stage
      | ($all | map(select(.[0] == $stage) | part)) as $parts
      | select($stage != "forwarding" or $parts != [])
      | . + ($parts | {packets_in: sum(.packets_in), lost: sum(.lost), percent: null, seconds: (map(.seconds) | max),
                       counter: joined(.counter | values | split(", ")[]; ", "), unseen: joined(.unseen; "; "), parts: .})
      | with_percent
      | if $stage == "feed" then .signs = $signs elif $stage == "forwarding" then .reasons = $reasons else . end)
  | with_differences($between) | in_ring_words($method);

# Stages are read over different spans, so their shares are combined and not their counts. Reassembly sees
# only TCP, so its loss is taken as a share of all that was decoded. Inline, what meets a memcap is mostly blocked
# too, so only the larger of those two losses counts. Null unless packets passed the rings, or were lost.
def loss_percent:
  def combined: reduce .[] as $lost (0; . + (100 - .) * $lost / 100);
  def percents(stage): map(select(.stage | stage) | .percent);
  def is_inspection: . == "memcaps" or . == "reassembly";
  (.[] | select(.stage == "memcaps") | .packets_in) as $decoded
  | map(select(.percent) | if .stage == "reassembly" then .percent = (percent(.lost; $decoded // 0) // .percent) else . end)
  | if any(.[]; .stage == "capture-ring" or .percent > 0)
    then percents((is_inspection or . == "forwarding") | not) + [[(percents(is_inspection) | combined), percents(. == "forwarding")[]] | max]
         | combined
    else null end;

# The same in packets.
def lost_packets:
  def lost(stage): map(select(.stage | stage) | .lost | values | tonumber) | add // 0;
  lost(true) - ([lost(. == "memcaps" or . == "reassembly"), lost(. == "forwarding")] | min);
