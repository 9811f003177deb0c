# From the records of tune/costs.sh, as one string, to the result's `costs`.
include "core/records";
include "tune/decide";

def thousandths: split(" ") | map(tonumber / 1000) | median;

def reasons:
  {"no-pattern": "It has no fast pattern, so it is checked on all the traffic that its header matches.",
   "pcre-alone": "It has a pcre and no fast pattern, so the pcre runs on all the traffic that its header matches.",
   "negated-pattern": "Its fast pattern is negated, so it selects almost everything.",
   "short-pattern": "Its fast pattern has 4 bytes or fewer.",
   "common-pattern": "Its fast pattern is common in ordinary traffic.",
   pcre: "It runs a pcre where its contents match.",
   "any-port": "It applies to every port."} as $words
  | map($words[.] | values);

# Noise can make a variant that does less seem slower. Then the stage between the two gets nothing, so the sum stays 1.
def stages:
  select(length == 4)
  | [1, foreach (.[][1] | thousandths) as $left (1; [., $left] | min), 0] as $left
  | ["detection", "logging", "application layer", "streams", "decoding and flows"]
  | to_entries | map({name: .value, share: ($left[.key] - $left[.key + 1] | rounded)}) | [.[4, 3, 2, 0, 1]];

def protocols:
  (map(.[3] | tonumber) | add) as $whole
  | map({name: .[0], share: ((.[3] | tonumber) / $whole | rounded), packets: (.[1] | tonumber), bytes: (.[2] | tonumber)})
  | sort_by(-.share);

# A run without the rule is the better measure, where there was time for one.
def rules($left_out):
  map(.[1] as $sid | ($left_out | map(select(.[0] == $sid))[0]) as $without
      | select($without == null or ($without[1] | tonumber) > ($without[2] | tonumber) * (1 - ($without[1] | tonumber)))
      | {sid: ($sid | tonumber), message: .[2],
         share: (if $without then $without[1] | tonumber else [(.[0] | thousandths), 1] | min end),
         method: (if $without then "left out" else "alone" end), sets_state: (.[5] != ""), reasons: (.[3] | split(" ") | reasons)}
      | select(.share > $noise))
  | sort_by(-.share);

records
| of_type("left-out") as $left_out
| {stages: ((of_type("stage") | stages) // []),
   protocols: (of_type("protocol") | protocols),
   flows: $flows[0].flows,
   rules: (of_type("rule") | rules($left_out)),
   search: (of_type("search")[0] | if . then
     {rules: (.[0] | tonumber), suspects: (.[1] | tonumber), least_share: (.[2] | thousandths), complete: (.[3] == "true")} else . end)}
