# What a fleet's report needs of each result, or {file, problem}. Reads $textN, $fileN and $problemN below $count.
include "parse/pasted-json";
include "reports/fleet/readings";

# jq finds items in an array far faster than it loops, and most results pass. So this goes by places in `results`.
# Of an id's results the worst comes last, and so stands for it.
def digest:
  .results as $results | [$results[].id] as $ids | [$results[].verdict] as $verdicts
  | [$verdicts[["waived"], ["unknown"], ["warn"], ["fail"]][]] as $notable
  | ($verdicts[["n/a"]] + $verdicts[["pass"]] + $notable) as $places
  | if ($places | length) < ($results | length) then error("verdict") else . end
  | ([$results[$notable[]] | {(.id): {title: (.title | text), required: (.level == "required"), subject: (.subject | text),
                                      found: (.waiver.reason // .found | text)}}] | add // {}) as $details
  | {host: (.host | text), time: (.time | text), profile: (.profile | text),
     versions: (.versions | {suritune: (.suritune | text), kernel: (.kernel | text), suricata: (.suricata | text)}),
     failed: (.failed == true),
     required: (if [$results[$verdicts[["unknown"]][]].level][["required"]] == [] then 0
                else [$ids[[$results[].level][["required"]][]]] | unique | length end),
     verdicts: (reduce $places[] as $at ({}; . + {($ids[$at]): $verdicts[$at]})),
     details: $details,
     waivers: [.waivers[]? | {id: (.id | tostring), port: (.port | text), expires: (.expires | text), reason: (.reason | text), state}],
     site_names: [.site_names[]? | {kind: (.kind | tostring), name: (.name | tostring), matches: (.matches == true)}],
     readings: readings([$results[$ids[loss_checks][]]]; [$results[$ids[["suricata.rules"]][]]])};

def checked:
  if type != "object" or (.results | type) != "array" or (.format | type) != "number"
  then {problem: "it is JSON, but not from 'suritune check --format json'"}
  elif .format > 1 then {problem: "format \(.format) is newer than this suritune, which reads up to 1"}
  elif .results == [] then {problem: "it contains no results"}
  else try digest catch {problem: "it is damaged: a result lacks its id or a known result, or a field has the wrong type"} end;

def digests:
  [documents
   | if .damage then {problem: "its JSON is truncated or damaged; fetch it again"}
     else .value | if type == "array" and length > 0 then .[] else . end | checked end] as $found
  | if $found != [] then ($found[] | select(.problem | not)), ($found | map(select(.problem)) | unique[])
    else [.[:400] | splits("[\r\n]+") | select(test("\\S"))]
      | {problem: (if . == [] then "it is empty" else "neither a JSON result nor a snapshot; it starts with '\(.[0][:70])'" end)} end;

$ARGS.named as $named | range($count) as $at
| {file: $named["file\($at)"]}
  + ($named["problem\($at)"] | if . == "" then $named["text\($at)"] | digests else {problem: .} end)
