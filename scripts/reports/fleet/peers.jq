# Where a sensor stands out from the others. Sensors that could not be judged take no part.

# These are judged. A sensor differs where two thirds of at least three agree, and it is alone or among a tenth.
def is_usual($count; $all): $all >= 3 and $count * 3 >= $all * 2;
def is_rare($count; $all): $count == 1 or $count * 10 <= $all;
# A published set changes by a few percent between updates, and a site may update some sensors only weekly.
def like_rules: 0.2;
def like_age: 8 * 86400;

# Takes {value, at} for each value, with the places of the sensors that have it. Gives {at, usual, peers} for each that stands out.
def outliers:
  map(select(.at != [])) | sort_by(.at | length) | select(length > 1) | (map(.at | length) | add) as $all
  | .[-1] as $usual | select(is_usual($usual.at | length; $all))
  | .[:-1][] | select(is_rare(.at | length; $all)) | {at: .at[], usual: $usual.value, peers: ($usual.at | length)};

# Takes a value for each sensor, null where it has none.
def places: . as $values | [unique[] | values | {value: ., at: $values[[.]]}];

def median: map(values) | sort | .[length / 2 | floor];

# A figure stands out where is_far says so of {value, median}. Being near the median is the usual.
def far_figures($about; is_far):
  . as $figures | median as $median
  | map(if . == null then null else {value: ., median: $median} | is_far end) | places | outliers | select(.usual == false)
  | . + {about: $about, value: $figures[.at], usual: $median};

def rule_differences:
  map(.readings.rules)
  | (map(.loaded) | far_figures("rules"; (.value - .median | fabs) > .median * like_rules)),
    (map(.failed) | far_figures("rules_failed"; .value > .median)),
    (map(.age) | far_figures("rules_age"; .value > .median + like_age));

# Takes the sensors. Each finding has the `column` of their verdicts.
def differences($findings):
  . as $sensors | map(select(.unjudged | not) // null) as $peers | all(.unjudged | not) as $all_judged
  | ($findings[] | .id as $id | (if $all_judged then .column else [$peers[].verdicts[$id]] end) as $column
     | [{value: "fail", at: $column[["fail"]]}, {value: "pass", at: ($column[["pass"]] + $column[["n/a"]])}, {value: "warn", at: $column[["warn"]]}]
     | outliers | select($column[.at] != "n/a")
     | . + {about: $id, value: $column[.at]} + ($sensors[.at].details[$id] | {subject, found})),
    ((["profile"], ["versions", "kernel"], ["versions", "suricata"]) as $path | [$peers[] | getpath($path)] | places | outliers
     | . + {about: $path[-1], value: ($sensors[.at] | getpath($path))}),
    ($peers | rule_differences);
