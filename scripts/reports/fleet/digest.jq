# What a fleet's report needs of each result, or {file, problem}. Reads $textN, $fileN and $problemN below $count.
include "parse/pasted-json";

# Of an id's results, the highest stands for it.
def weights: {"n/a": 1, pass: 2, waived: 3, unknown: 4, warn: 5, fail: 6};

def text: if type == "string" and . != "" then . else null end;

def digest:
  weights as $weights
  | (.results | sort_by($weights[.verdict] // error("verdict"))) as $results
  | {host: (.host | text), time: (.time | text), profile: (.profile | text),
     versions: (.versions | {suritune, kernel, suricata} | map_values(text)),
     failed: (.failed == true), required: ([$results[] | select(.level == "required").id] | unique | length),
     verdicts: ([$results[] | {(.id): .verdict}] | add),
     details: ([$results[] | select($weights[.verdict] > 2)
                | {(.id): {title: (.title | text), required: (.level == "required"), subject: (.subject | text),
                           found: (.waiver.reason // .found | text)}}] | add // {}),
     expired_waivers: [.waivers[]? | select(.state == "expired").id | tostring]};

def checked:
  if type != "object" or (.results | type) != "array" or (.format | type) != "number"
  then {problem: "it is JSON, but not from 'suritune check --format json'"}
  elif .format > 1 then {problem: "format \(.format) is newer than this suritune, which reads up to 1"}
  elif .results == [] then {problem: "it holds no verdicts"}
  else try digest catch {problem: "it is damaged: a result lacks its id or a known verdict, or a field has the wrong type"} end;

def digests:
  [documents
   | if .damage then {problem: "its JSON is cut off or damaged; fetch it again"}
     else .value | if type == "array" and length > 0 then .[] else . end | checked end] as $found
  | if $found != [] then ($found[] | select(.problem | not)), ($found | map(select(.problem)) | unique[])
    else [.[:400] | splits("[\r\n]+") | select(test("\\S"))]
      | {problem: (if . == [] then "it is empty" else "neither a JSON result nor a snapshot; it starts with '\(.[0][:70])'" end)} end;

$ARGS.named as $named | range($count) as $at
| {file: $named["file\($at)"]}
  + ($named["problem\($at)"] | if . == "" then $named["text\($at)"] | digests else {problem: .} end)
