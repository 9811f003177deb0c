# The text of `suritune report`: the answer, the sensors that need a look, a row for each sensor, then findings against sensors.
include "core/terminal";
include "reports/fleet/lines";

def most($count): if $verbose == "" then $count else infinite end;
def heading: "", paint(1; $colour);
def hanging($first; $indent): printable | wrap($width - $indent) | to_entries[] | (if .key == 0 then $first else "" end | pad($indent)) + .value;
def name_list($most): (.[:[$most, length] | min] | join(", ")) + if length > $most then " and \(length - $most | show_count) more" else "" end;

def attention_lines:
  ("\(.heading) (\(.count | show_count))" | heading),
  (.items
   | if all(.lines == []) then .[0].names | name_list(most(40)) | hanging(""; 2)
     else (.[:[most(10), length] | min]
           | map(.lines |= if length > most(4) then .[:3] + ["and \(length - 3) more"] else . end
                 | if .names[1] then {name: "\(.names | length | show_count) sensors", lines: (.lines + [.names | name_list(most(4))])}
                   else {name: .names[0], lines} end)) as $shown
       | ([($shown | map(.name | length) | max), 30] | min + 4) as $indent
       | ($shown[] | ("  " + .name | printable) as $name | (($name | length) + 2 > $indent) as $is_long
          | (select($is_long) | $name),
            (.lines | to_entries[] | .key as $at | .value | hanging(if $at == 0 and ($is_long | not) then $name else "" end; $indent))),
         ([.[$shown | length:][].names[]] | length | select(. > 0) | "  and \(show_count) more")
     end);

# A large fleet's table has its worst sensors and its busiest.
def rows_shown:
  if length <= most(50) then . else
    (map(select(is_well | not))[:10]) as $worst
    | $worst + (map(select(.worker_load_percent)) | sort_by(-.worker_load_percent)[:3] - $worst) end;

def sensor_table:
  (.sensors | rows_shown) as $shown | select($shown != [])
  | ([column_names, ($shown[] | cells | .[0] |= printable | .[7] |= printable)] | [table(numeric_columns)]) as $lines
  | "", ($lines[0] | paint(1; $colour)),
    (range($shown | length) as $at | $lines[$at + 1] | paint("1;31"; $colour and $shown[$at].losing)),
    ([((.sensors | length) - ($shown | length) | select(. > 0) | "Left out: \(show_count)."), columns_key] | join(" ") | wrap($width)[]);

def versions: [version_lines] | select(. != []) | "", (.[] | .[0] as $name | .[1] | name_list(most(4)) | hanging($name; 10));

def coloured($verdict): {fail: "1;31", warn: "1;33"}[$verdict // ""] as $code | paint($code; $colour and $code);

def id_width: [.findings[].id, "Finding"] | map(length) | max;

def by_name:
  id_width as $left | [.sensors | sort_by(.name)[] | .name |= printable | .width = ([(.name | length), 7] | max)] as $sensors
  | "", ([("Finding" | pad($left)), ($sensors[] | .width as $room | .name | pad($room))] | join("  ")),
    (.findings[].id as $id
     | [($id | printable | pad($left)), ($sensors[] | .width as $room | .verdicts[$id] as $verdict | $verdict // "" | pad($room) | coloured($verdict))]
     | join("  "))
  | sub(" +$"; "");

def by_group:
  id_width as $left | .findings as $findings | marks as $marks
  | [groups(true) | to_entries[] | {number: "\(.key + 1)", sensors: .value}] as $groups
  | ([($groups | length | tostring | length), 2] | max + 1) as $cell
  | ([($width - $left - 14) / $cell | floor, 1] | max) as $across
  | (range(0; [($groups | length), most($across)] | min; $across) as $start | $groups[$start:$start + $across] as $band
     | "", ("Finding" | pad($left)) + "   Fail  Warn " + ($band | map(.number | pad_left($cell)) | add),
       ($findings[] | .id as $id
        | ($id | printable | pad($left)) + " " + ([.fail, .warn | show_count | pad_left(6)] | add) + " "
          + ($band | map(.sensors[0].verdicts[$id] as $verdict | $marks[$verdict // ""] // "" | pad_left($cell) | coloured($verdict)) | add)),
       "", ("Each numbered column is the sensors below. \(marks_key)" | wrap($width)[]),
       ($band[] | .number as $number | .sensors
        | (if length > 1 then "\(length | show_count) sensors: " else "" end) + (map(.name) | name_list(most(4)))
          + (.[0] | states | in_brackets)
        | hanging($number | pad_left($cell); $cell + 2))),
    ($groups[$across:] | select($verbose == "" and . != [])
     | "\(map(.sensors | length) | add | counted("more sensor")), in \(length | counted("column")), did not fit." | hanging(""; $cell + 2));

(id_width + ([.sensors[].name | [length, 7] | max + 2] | add // 0) <= $width) as $names_fit
| (summary | wrap($width)[] | paint(1; $colour)),
  (attention | attention_lines),
  sensor_table,
  versions,
  (if .sensors == [] then empty elif .findings == [] then "", "No result has a finding." elif $names_fit then by_name else by_group end),
  ([(select($verbose == "" and ($names_fit | not)) | "--verbose leaves nothing out"),
    (select(.findings != []) | "'suritune explain ID' gives the reasoning")]
   | select(. != []) | "", (join("; ") + "." | wrap($width)[]))
