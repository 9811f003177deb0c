# The loss, the load and the rules of one audit's JSON.

def number: if type == "number" then . else null end;
def text: if type == "string" and . != "" then . else null end;

def loss_checks: ["drops.capture"], ["drops.nic-overflow"], ["drops.nic-errors"], ["drops.softnet"], ["drops.forwarding"],
  ["drops.memcaps"], ["drops.truncation"];
# No site may set a higher loss-limit. The lower is the default.
def most_loss: 5;
def usual_loss: 0.1;

# The first release gave its figures only in sentences, which start "12 of 3400 packets (0.35%)" and "45000 rules loaded".
def share_in_words: split(" ") | select(.[1] == "of" and .[3] == "packets") | [.[0, 2] | tonumber?] | select(length == 2 and .[1] > 0);
def percent_of_shares: if . == [] then null else (map(.[0]) | add) * 100 / (map(.[1]) | add) end;

def loss_in_words:
  [("drops.nic-overflow", "drops.capture") as $id | map(select(.id == $id).found | strings | share_in_words) | {($id): percent_of_shares}] | add
  | if .["drops.capture"] or .["drops.nic-overflow"] > 0
    then reduce (.[] | values) as $lost (0; . + (100 - .) * $lost / 100) else null end;

def past_loss_in_words:
  map(select(.id == "drops.capture").found | strings | split("its Suricata dropped ")[1] | values | [share_in_words] | percent_of_shares) | max;

def rules_in_words:
  .found | strings | ltrimstr("only ") | split(" ")
  | if .[:4] == ["no", "rule", "is", "loaded,"] then {loaded: 0}
    else select(.[1] == "rules" or .[1] == "rule") | {loaded: (.[0] | tonumber?), failed: (if .[5] == "failed" then .[4] | tonumber? else 0 end)} end;

# Of several instances, the worst figure of each kind.
def worst_rules:
  if . == [] then null
  else {loaded: (map(.loaded | numbers) | min), failed: (map(.failed | numbers) | max),
        age: (map(.written_age, .loaded_age | numbers) | max), loaded_age: (map(.loaded_age | numbers) | max)} end;

# Takes its results of loss_checks, and of suricata.rules. A site's limits decide what is too much, and a waiver does not.
def readings($checks; $rules):
  (if has("loss_percent") then .loss_percent | number else $checks | loss_in_words end) as $loss
  | ($checks | map(select(.verdict == "fail" or (.verdict == "waived" and (.waiver.verdict // "fail") == "fail")))) as $failed
  | {loss_percent: $loss,
     loss_partial: ($loss != null and (has("loss_percent") | not)),
     past_loss_percent: (if has("past_loss_percent") then .past_loss_percent | number else $checks | past_loss_in_words end),
     # The last two checks can fail where no packet is lost. Where --only left the rings out, the default limit decides.
     losing: (any($failed[]; $loss != 0 or (.id | . != "drops.memcaps" and . != "drops.truncation"))
              or $loss >= most_loss or ($loss >= usual_loss and all($checks[]; .id != "drops.capture"))),
     lost_lately: any($checks[]; .id == "drops.capture" and (.verdict == "warn" or .waiver.verdict == "warn")),
     loss_waiver: ($checks | map(select(.verdict == "waived")) | max_by(.waiver.verdict == "fail")
                   | if . then .waiver.reason // "" | tostring else null end),
     packets_per_second: (.packets_per_second | number),
     bits_per_second: (.bits_per_second | number),
     worker_load_percent: (.worker_load_percent | number),
     rules: ([.instances[]?.rules | objects] | if . == [] then [$rules[] | rules_in_words] else . end | worst_rules)};
