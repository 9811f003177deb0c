# The digests of reports/fleet/digest.jq, as the JSON document of `suritune report`.
include "reports/fleet/names";
include "core/terminal";

# These are judged. Clocks drift by minutes, and a wrong time zone shows as hours.
def clock_slack: 1800;
def one_moment: 30;
# Another version of suritune has a few ids more or fewer; --only leaves out many.
def least_coverage: 0.9;
def most_unseen: 0.25;
# A sensor differs where two thirds of at least three agree, and it is alone or among a tenth.
def is_usual($count; $all): $all >= 3 and $count * 3 >= $all * 2;
def is_rare($count; $all): $count == 1 or $count * 10 <= $all;

# A store or a script that passes a result on may write its time in another of ISO 8601's forms.
def seconds_since_1970:
  (capture("^(?<day>[0-9-]{10})[T ](?<clock>[0-9:]{8})([.,][0-9]+)?(Z|(?<sign>[+-])(?<hours>[0-9]{2}):?(?<minutes>[0-9]{2})?)$")
   // error("no time"))
  | ("\(.day)T\(.clock)Z" | fromdateiso8601)
    - (if .sign == "-" then -60 else 60 end) * ((.hours // 0 | tonumber) * 60 + (.minutes // 0 | tonumber));

def with_age($now):
  .age = (try ($now - (.time | seconds_since_1970)) catch null)
  | .stale = ($max_age != null and (.age == null or .age > $max_age or .age < 0 - clock_slack));

# Results of one moment that disagree are of two machines with one name, so all of them stay.
def newest:
  sort_by([.age == null, (.age // 0) < 0 - clock_slack, .age]) | .[0].age as $age
  | (map(select(.age == $age or (.age and $age and (.age - $age | fabs) < one_moment))) | unique_by(.verdicts)) as $kept
  | (map(.file) - ($kept | map(.file))) as $older
  | $kept[] | .superseded = $older
  | if ($kept | length) > 1 then .name += " (\(.file))" else . end;

def unseen_required: .verdicts as $verdicts | [.details | to_entries[] | select(.value.required and $verdicts[.key] == "unknown").key];

def why_unjudged($most_ids):
  (.verdicts | length) as $ids
  | if $ids < $most_ids * least_coverage then "its audit covers only \($ids) of \($most_ids) recommendations"
    elif .verdicts["suricata.running"] == "unknown" then .details["suricata.running"].found // "no Suricata was seen"
    elif .verdicts["drops.capture"] == "unknown" then "its loss is unknown: \(.details["drops.capture"].found)"
    elif (.unseen | length) > .required * most_unseen
    then "\(.unseen | length) of its \(.required | counted("required item")) could not be seen"
    else null end;

# Takes a value for each sensor, null where it has none. Gives {at, usual, peers} for each that stands out.
def outliers:
  . as $values | map(values) | length as $all
  | unique as $kinds | select($kinds | length > 1)
  | [$kinds[] | {value: ., at: (. as $kind | $values | indices([$kind]))}] | sort_by(.at | length)
  | .[-1] as $usual | select(is_usual($usual.at | length; $all))
  | .[:-1][] | select(is_rare(.at | length; $all)) | {at: .at[], usual: $usual.value, peers: ($usual.at | length)};

def differences($ids):
  . as $sensors | map(select(.unjudged | not) // null) as $peers
  | {fail: "fail", warn: "warn", pass: "pass", "n/a": "pass"} as $counts_as
  | ($ids[] as $id | [$peers[] | $counts_as[.verdicts[$id] // ""]] | outliers
     | $sensors[.at] as $sensor | select($sensor.verdicts[$id] != "n/a")
     | . + {about: $id, value: $sensor.verdicts[$id]} + ($sensor.details[$id] | {subject, found})),
    ((["profile"], ["versions", "kernel"], ["versions", "suricata"]) as $path | [$peers[] | getpath($path)] | outliers
     | . + {about: $path[-1], value: ($sensors[.at] | getpath($path)), subject: null, found: null});

# An id has a row where a sensor fails, warns or waives it, or where it is all that a judged sensor could not show.
def findings:
  . as $sensors | (map(.details) | add // {}) as $details
  | [$details | keys[] as $id | [$sensors[].verdicts[$id]] as $verdicts
     | {id: $id, title: $details[$id].title}
       + ([("fail", "warn", "unknown", "waived") as $verdict | {($verdict): ($verdicts | indices([$verdict]) | length)}] | add)]
  | ([$sensors[] | select($strict != "" or (.unjudged | not)).unseen[]] | unique) as $unseen
  | map(select(.fail + .warn + .waived > 0 or (.id | IN($unseen[]))))
  | sort_by([-.fail, -.warn, -.unknown, .id]);

(now | floor) as $now | $inventory[0] as $hosts
| map(select(.problem) | {file, problem}) as $unreadable
| map(select(.problem | not))
| (map(.verdicts | length) | max) as $most_ids
| map(with_age($now)) | named($hosts)
| [group_by(.name | folded)[] | newest | .unseen = unseen_required | .unjudged = why_unjudged($most_ids)]
| findings as $findings | ($findings | map(.id)) as $ids
| ([differences($ids)] | group_by(.at) | map({(.[0].at | tostring): map({about, value, usual, peers, subject, found})}) | add) as $differs
| (map({(.expected | values): true}) | add) as $seen
| [$hosts[]?.name | select($seen[.] | not)] as $missing
| [to_entries[] | .key as $at | .value | .verdicts as $verdicts
   | {name, host, file, time, age, profile, versions,
      failed: (.failed or ([$verdicts[]] | index(["fail"]) != null) or ($strict != "" and .unseen != [])),
      stale, unjudged, expected: (if $hosts then .expected != null else null end),
      verdicts: ([$ids[] | {(.): $verdicts[.]}] | add // {}), differs: ($differs["\($at)"] // []), expired_waivers, superseded}]
| {
    format: 1,
    time: ($now | todate),
    max_age: $max_age,
    strict: ($strict != ""),
    failed: ($missing != [] or $unreadable != [] or any(.[]; .failed or .stale or .unjudged)),
    missing: $missing,
    unreadable: $unreadable,
    findings: $findings,
    sensors: .
  }
