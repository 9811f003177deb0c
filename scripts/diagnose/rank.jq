# Ranks the causes that were found, by the fields that causes/shared/run.sh describes. It reads no sentence.
include "core/records";
include "model/funnel";

def kinds:
  of_type("kind")
  | map({(.[0]): {cause: .[0], title: .[1], certainty: .[2], stage: (.[3] | or_null), typical: (.[4] | number_or_null),
                  proves_loss: (.[5] != ""), shown_by: .[6], explains: (.[7] | words), confirmed_by: (.[8] | words),
                  question: .[9]}}) | add;

def detected($kinds):
  reduce .[] as $record ([];
    if $record[0] == "cause-step" then .[length - 1].steps += [$record | step]
    elif $record[0] == "cause" then
      . + [$record | $kinds[.[1]] + {id: .[2], subject: .[3], verdict: .[4], found: .[5], title: .[6], certainty: .[7],
                                     explaining: (.[8] != ""), causes: (.[9] | words), advice: .[10:], steps: []}]
    else . end);

# The causes of one finding. A setting that only gets a warning proves none.
def causes_of($kinds; $detected):
  . as $result
  | ($detected[] | select(.id == $result.id and .subject == $result.subject)),
    ($kinds[] | select(.shown_by == $result.id and ($result.verdict == "fail" or $result.nature == "measured")) | $result + .)
  | . + {captures: $result.captures, evidence: [.found], fix: ([.] | fix_lines)};

# These take a pair of a root and an effect. What is wrong with one port explains nothing on another, unless they
# are captured together.
def on_same_path:
  any(.[].subject; . == "machine" or startswith("suricata")) or (.[0].captures - (.[0].captures - .[1].captures)) != [];
def alike(field): (.[0] | field) == (.[1] | field);
def stands_alone: .id | startswith("causes.");
def are_linked:
  (any(.[]; stands_alone) and on_same_path) or (alike(.subject) and .[0].stage and alike(.stage))
  or (.[0].id as $root | any(.[1].causes[]; . == $root) and on_same_path
      and (alike(.subject) or any(.[].subject; startswith("suricata") | not)));
def lists(field): .[1] as $effect | any(.[0] | field[]; . == $effect.cause or . == $effect.id);

# Removes each of these effects that has a root, and adds its evidence to every such root.
def fold(effects; is_root; change):
  reduce (effects | .place) as $place (.;
    first(.[] | select(.place == $place)) as $effect
    | def absorbs: .place != $place and ([., $effect] | is_root);
      if any(.[]; absorbs) then map(select(.place != $place) | if absorbs then .evidence += $effect.evidence | change else . end)
      else . end);

def folded:
  fold(reverse[]; lists(.explains) and alike([.id, .subject]); .)
  | fold(.[]; lists(.confirmed_by) and are_linked; .certainty = "certain")
  | fold(.[]; lists(.explains) and (alike(.id) | not) and are_linked; if .certainty == "possible" then .certainty = "likely" else . end);

# A required setting that is wrong, and that the cause names as a possible root, is mended first.
def with_related($findings):
  . as $cause
  | [.causes[] as $id | $findings[] | select(.id == $id and (.id | startswith("drops.") | not))
     | select([., $cause] | on_same_path)] as $related
  | .related = ($related | map({id, subject, verdict, found}))
  | (first($related[] | select(.verdict == "fail" and $cause.steps == []) | [.] | fix_lines) // .fix) as $fix
  | .fix = $fix;

def weight($funnel):
  def stage($name): $funnel[] | select(.stage == $name);
  .subject as $subject
  | if .stage == null then .typical
    elif .stage == "feed" then percent(stage("feed").signs.gaps // 0; stage("memcaps").packets_in // 0)
    else stage(.stage) | first(.parts[] | select(.subject == $subject)) // . | .percent end
  | . // 0;

# On the records. Causes go by the share of packets that they cost, and what may cost none comes last.
def ranked($results; $funnel; $captures):
  kinds as $kinds | detected($kinds) as $detected
  | ($results | map(select(is_finding) | .captures = ($captures[.subject] // []) + [.subject])) as $findings
  | [$findings[] | causes_of($kinds; $detected)] | to_entries | map(.value + {place: .key})
  | folded | map(with_related($findings))
  | sort_by([.certainty == "possible" and (.proves_loss | not), .question != "start", -weight($funnel), (.explaining | not), .place])
  | map({cause, title, subject, certainty, stage, evidence, fix: (.fix | map(ltrimstr("$ ")) | join("\n")),
         commands: (.fix | map(select(startswith("$ ")) | .[2:])), id: (if stands_alone then null else .id end), related, verdict});
