# Plain text for a terminal or a ticket.

def spaces($count): if $count > 0 then " " * $count else "" end;
def pad($columns): . + spaces($columns - length);
def pad_left($columns): spaces($columns - length) + .;

# Colour only ever repeats what the words say.
def paint($code; $on): if $on then "\u001b[\($code)m\(.)\u001b[0m" else . end;

# An array of lines.
def wrap($columns):
  reduce (split(" ")[] | select(. != "")) as $word ([];
    if length > 0 and (.[-1] | length) + ($word | length) < $columns
    then .[length - 1] += " " + $word else . + [$word] end);

def clip($columns): if length > $columns then .[:$columns - 3] + "..." else . end;

# Lines under a label that only the first one carries.
def labelled($name): to_entries[] | (if .key == 0 then $name else spaces($name | length) end) + .value;

def headline: split(". ") | if length > 1 then .[0] + "." else .[0] end;

def in_brackets: if . == [] then "" else " (\(join(", ")))" end;

def counted($noun): "\(.) \($noun)\(if . == 1 then "" else "s" end)";

def scaled($step; $units):
  if . >= $step and ($units | length) > 1 then . / $step | scaled($step; $units[1:])
  else "\(. * 10 | round / 10) \($units[0])" end;

def show_bytes: scaled(1024; ["B", "KiB", "MiB", "GiB", "TiB"]);
def show_packet_rate: scaled(1000; ["pps", "kpps", "Mpps"]);
def show_bit_rate: scaled(1000; ["bit/s", "kbit/s", "Mbit/s", "Gbit/s"]);

# An array of CPU numbers in the kernel's form: 0-3,8.
def cpu_ranges:
  reduce unique[] as $cpu ([];
    if length > 0 and .[-1][1] == $cpu - 1 then .[length - 1][1] = $cpu else . + [[$cpu, $cpu]] end)
  | map(unique | map(tostring) | join("-")) | join(",");

def show_count:
  if . == null then "-" else
    (if type == "number" and . >= 1e15 then "\(. / 1e6 | floor)000000" else tostring end) as $digits
    | [range($digits | length; 0; -3) | $digits[([. - 3, 0] | max):.]] | reverse | join(",")
  end;

def show_span:
  if . < 120 then "\(. * 10 | round / 10) s" elif . < 7200 then "\(. / 60 | round) min"
  elif . < 172800 then "\(. / 360 | round / 10) h" else "\(. / 8640 | round / 10) days" end;

def show_time: .[:19] | split("T") | join(" ");

# Text from a file must not steer the terminal. `render` replaces the controls beyond ASCII's, in every report.
def printable: if test("[[:cntrl:]]") then gsub("[[:cntrl:]]"; "?") else . end;

# Rows of cells as lines. $right says which columns are numbers; the last cell is left as it is.
def table($right):
  (transpose | map(map(length) | max)) as $widths
  | .[] | [to_entries[] | $widths[.key] as $width | .key as $at | .value
           | if any($right[]; . == $at) then pad_left($width) else pad($width) end]
  | join("  ") | sub(" +$"; "");
