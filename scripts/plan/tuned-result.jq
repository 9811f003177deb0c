# Vets a result of `suritune tune`, which root is about to act on. The input is its text, as JSON or as tune's YAML.
#   $table    data/candidates.tsv;  $with   the trade-offs that were named;  $accepted   whether they may lose alerts
# Gives one line that says what is wrong, or the part of the result that the plan uses, which is a result too.
include "parse/pasted-json";
include "plan/tuned-changes";

def refuse($why): error({refusal: $why});
def shown: tostring | .[:80];
def is_name: type == "string" and test("\\A[a-z0-9-]{1,60}\\z");
def sentence: if type == "string" then gsub("[[:cntrl:]]"; " ") | .[:500] else null end;

# The YAML ends with the result that it was made from. Its settings must still be those of that result.
def from_yaml:
  (split("\n") | map(sub("^\\s+"; "") | sub("\\s+$"; ""))) as $lines
  | ([$lines[] | select(startswith("#= {")) | .[3:] | fromjson?][0] // refuse("the YAML is truncated, or 'suritune tune' did not write it"))
  | ([.together // empty, (.with[] as $name | .candidates[] | select(.name == $name))] | map(.positional) | add // {}) as $meant
  | ([$lines[] | select(test("^(#|%YAML|---|$)") | not) | split(": ") | {(.[0]): (.[1:] | join(": ") | ltrimstr("\"") | rtrimstr("\""))}]
     | add // {}) as $found
  | if $found == $meant then . else refuse("its settings were edited since 'suritune tune' wrote it; give the JSON result instead") end;

def from_json:
  [documents]
  | if any(has("damage")) then refuse("its JSON is truncated or damaged")
    elif length > 1 then refuse("it contains \(length) JSON documents, and a result is one")
    else .[0].value end;

def whole_result:
  if type != "object" or .kind != "tune" then refuse("it is not a result of 'suritune tune'")
  elif .format != 1 then refuse("its format is \(.format | shown), and this suritune reads format 1")
  elif (.candidates | type) != "array" or (.baseline.suricata_version | tostring | test("\\A[0-9]{1,2}\\.[0-9A-Za-z.-]{1,20}\\z") | not)
  then refuse("it is not a whole result of 'suritune tune'")
  else . end;

def vet_settings($changes):
  (if .trade_off == true then "tries for \(.name)" else "can recommend" end) as $where
  | (.settings // {} | to_entries[] | select(. as $setting | any($changes[]; is_about($setting.key) and .value == $setting.value) | not)
   | refuse("'\(.key | shown): \(.value | shown)' is not among the settings that 'suritune tune' \($where)")), .;

# Only the first library is ours. Whatever follows it was in Suricata's environment already, and is never taken from here.
def allocator($changes):
  .environment.LD_PRELOAD | values | tostring | split(":")[0] as $path
  | if any($changes[]; .key == "preload" and (.value as $name
      | $path | test("\\A(/usr(/local)?)?/lib(64)?(/[a-z0-9_]+-linux-[a-z]+)?/\($name)\\.so(\\.[0-9]+)+\\z")))
    then $path else refuse("LD_PRELOAD names '\($path | shown)', which is not a known allocator in a system directory") end;

def tunables($changes):
  .environment.GLIBC_TUNABLES | values | tostring | split(":")
  | map(select(. as $tunable | any($changes[]; .key == "tunable" and .value == $tunable)))
  | if . == [] then refuse("GLIBC_TUNABLES has no value that 'suritune tune' tries") else join(":") end;

def own_environment($changes):
  (.environment // {} | keys - ["LD_PRELOAD", "GLIBC_TUNABLES"] | .[] | refuse("'suritune tune' does not set the variable \(shown)")),
  ({LD_PRELOAD: [allocator($changes)][0], GLIBC_TUNABLES: [tunables($changes)][0]} | with_entries(select(.value)));

def without_positions: gsub("\\.[0-9]+(?=\\.)"; "");

def vetted:
  changes($table) as $changes | vet_settings($changes) | . as $candidate
  | {name, trade_off, recommended, speedup, alerts_lost, settings: (.settings // {}), environment: own_environment($changes),
     positional: (.positional // {} | with_entries(select(.value == $candidate.settings[.key | without_positions] and (.key | test("\\A[a-z0-9.-]+\\z"))))),
     note: (.note | sentence), gives_up: (.gives_up | sentence),
     filter: (if .name == "filter-heaviest" then .filter | tostring
       | if test("\\A[a-z0-9 ().:/-]{1,4000}\\z") then . else refuse("the filter of filter-heaviest is not one that 'suritune tune' writes") end else null end)};

def recommended:
  .candidates[] | select(.recommended == true and .trade_off != true)
  | if .name | is_name | not then refuse("'\(.name | shown)' is not the name of a candidate")
    elif .alerts_lost != 0 then refuse("it recommends \(.name), which lost alerts")
    else . end;

def trade_off($name):
  [.candidates[] | select(.trade_off == true and (.speedup | type) == "number" and (.name | is_name))] as $offered
  | (first($offered[] | select(.name == $name))
     // refuse("--with cannot be '\($name | shown)'; the result's trade-offs are: \($offered | map(.name) | if . == [] then "none" else join(", ") end)"))
  | if .alerts_lost == 0 or $accepted != "" then .
    else refuse("\($name) lost \(.alerts_lost | shown) of the alerts on the capture\([.lost_signatures[]?.sid | numbers][:5]
      | if . == [] then "" else " (sid \(map(tostring) | join(", ")))" end); to take it anyway, add --accept-lost-alerts") end;

def positive: if type == "number" and . > 0 then . else null end;

try (
  if test("\\S") | not then refuse("the file is empty") elif test("(^|\n)\\s*%YAML") then from_yaml else from_json end
  | whole_result
  | ((.with // []) + ($with | split(" ")) | map(select(. != "")) | unique) as $names
  | [(select(.judged == true) | recommended), trade_off($names[])] as $chosen
  | (.together // {} | changes($table) as $changes | vet_settings($changes) | own_environment($changes) | empty),
    {format, kind, judged: (.judged == true), speedup: (.speedup | positive // 1), with: $names, candidates: ($chosen | map(vetted)),
     baseline: (.baseline | {suricata_version, cpu_model: (.cpu_model | sentence)}
       + ({packets, bytes, cpu_per_packet, memory_bytes} | map_values(positive)))}
  | tojson
) catch (objects.refusal // "it is not a whole result of 'suritune tune'")
