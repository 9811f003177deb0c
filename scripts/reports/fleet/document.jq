# The digests of reports/fleet/digest.jq, as the JSON document of `suritune report`.
include "reports/fleet/names";
include "reports/fleet/peers";
include "core/terminal";

# These are judged. Clocks drift by minutes, and a wrong time zone shows as hours.
def clock_slack: 1800;
def one_moment: 30;
# Another version of suritune has a few ids more or fewer; --only leaves out many.
def least_coverage: 0.9;
def most_unseen: 0.25;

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
  | (map(select(.age == $age or (.age and $age and (.age - $age | fabs) < one_moment))) | if length > 1 then unique_by(.verdicts) else . end) as $kept
  | (map(.file) - ($kept | map(.file))) as $older
  | $kept[] | .superseded = $older
  | if ($kept | length) > 1 then .name += " (\(.file))" else . end;

def unseen_required: .verdicts as $verdicts | [.details | to_entries[] | select(.value.required and $verdicts[.key] == "unknown").key];

# A chapter that does not apply to a sensor, such as another capture method's, says nothing that an older audit lacks.
def ids_that_matter:
  .verdicts | to_entries | group_by(.key | split(".")[0]) | map(select(any(.[]; .value != "n/a")) | length) | add // 0;

def why_unjudged($most_ids):
  (.verdicts | length) as $ids
  | if $ids < $most_ids * least_coverage then "its audit covers only \($ids) of \($most_ids) recommendations"
    elif .verdicts["suricata.running"] == "unknown" then .details["suricata.running"].found // "no Suricata was seen"
    elif .verdicts["drops.capture"] == "unknown" then "its loss is unknown: \(.details["drops.capture"].found)"
    elif (.unseen | length) > .required * most_unseen
    then "\(.unseen | length) of its \(.required | counted("required item")) could not be checked"
    else null end;

# An id has a row where a sensor fails, warns or waives it, or where it is all that a judged sensor could not show.
def findings:
  . as $sensors | (map(.details) | add // {}) as $details
  | [$details | keys[] as $id | [$sensors[].verdicts[$id]] as $column
     | {id: $id, title: $details[$id].title, column: $column}
       + ([("fail", "warn", "unknown", "waived") as $verdict | {($verdict): ($column[[$verdict]] | length)}] | add)]
  | ([$sensors[] | select($strict != "" or (.unjudged | not)).unseen[]] | unique) as $unseen
  | map(select(.fail + .warn + .waived > 0 or (.id | IN($unseen[]))))
  | sort_by([-.fail, -.warn, -.unknown, .id]);

def expired_waivers:
  [.[] | .name as $name | .waivers[] | select(.state == "expired") | .sensor = $name] | group_by([.id, .port, .expires])
  # A snapshot hides its reasons.
  | map(max_by(.reason != "(hidden)") + {sensors: (map(.sensor) | unique)} | {id, port, expires, reason, sensors})
  | sort_by([-(.sensors | length), .id]);

# What a site file names, and no sensor here has or needs: a typo, or a line that can go.
def unmatched:
  [.[] | .site_names[], (.waivers[] | {kind: "waiver", name: (.id + (if .port then " on \(.port)" else "" end)), matches: (.state != "unused")})]
  | group_by([.kind, .name]) | map(select(any(.matches) | not) | .[0] | {kind, name});

def version_counts(field): map(field | values) | group_by(.) | map({version: .[0], sensors: length}) | sort_by(-.sensors);

# Loss that is under way comes before every other fault.
def worst_first:
  sort_by([(.losing | not), (if .losing then 0 - (.loss_percent // 0) else 0 end), (.unjudged | not), (.lost_lately | not),
           -.counts.fail, (.stale | not), .differs == [], -.counts.warn, -(.worker_load_percent // 0), .name]);

(now | floor) as $now | $inventory[0] as $hosts
| map(select(.problem) | {file, problem}) as $unreadable
| map(select(.problem | not))
| (map(ids_that_matter) | max) as $most_ids
| map(with_age($now)) | named($hosts)
| [group_by(.name | folded)[] | newest | . + {unseen: unseen_required} | . + {unjudged: why_unjudged($most_ids)}]
| . as $sensors | findings as $findings
| ([differences($findings)] | group_by(.at) | map({(.[0].at | tostring): map({about, value, usual, peers, subject, found})}) | add) as $differs
| (map({(.expected | values): true}) | add) as $seen
| [$hosts[]?.name | select($seen[.] | not)] as $missing
| ([$findings[] | {(.id): null}] | add // {}) as $no_verdicts
| ((map(.verdicts) | add // {} | keys) - ($no_verdicts | keys) | map([.])) as $unlisted
| [to_entries[] | .key as $at | .value | [.verdicts[]] as $verdicts
   | {name, host, file, time, age, profile, versions,
      failed: (.failed or $verdicts[["fail"]] != [] or ($strict != "" and .unseen != [])),
      stale, unjudged, expected: (if $hosts then .expected != null else null end)}
     + .readings
     + {counts: {fail: ($verdicts[["fail"]] | length), warn: ($verdicts[["warn"]] | length),
                 unknown: ($verdicts[["unknown"]] | length), waived: ($verdicts[["waived"]] | length)},
        verdicts: ($no_verdicts + .verdicts | delpaths($unlisted)), differs: ($differs["\($at)"] // []),
        expired_waivers: [.waivers[] | select(.state == "expired").id], superseded}]
| {
    format: 1,
    time: ($now | todate),
    max_age: $max_age,
    strict: ($strict != ""),
    failed: ($missing != [] or $unreadable != [] or any(.[]; .failed or .stale or .unjudged)),
    missing: $missing,
    unreadable: $unreadable,
    findings: ($findings | map({id, title, fail, warn, unknown, waived})),
    expired_waivers: ($sensors | expired_waivers),
    unmatched: ($sensors | unmatched),
    versions: {suricata: version_counts(.versions.suricata), kernel: version_counts(.versions.kernel),
               suritune: version_counts(.versions.suritune)},
    sensors: worst_first
  }
