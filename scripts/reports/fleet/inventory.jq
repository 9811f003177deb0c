# The hosts of the inventory in $text that are in $groups, as [{name, address}]. An error is a sentence on standard error.
include "parse/pasted-json";

def most_hosts: 100000;
def use_json: "give --expect the output of 'ansible-inventory --list'";

# Ansible's 01:20, a:f or 1:9:2.
def range_values:
  split(":") as [$from, $to, $step] | ($step // "1" | tonumber) as $step
  | if $step < 1 then error("step")
    elif $to | test("^[0-9]+$") then
      ("0" + $from | tonumber) as $first | ($to | tonumber) as $last
      | if $last < $first or ($last - $first) / $step > most_hosts then error("size") else . end
      | range($first; $last + 1; $step) | tostring
      | if $from | test("^0.") then ("0" * ($from | length) + .)[0 - ([($from | length), length] | max):] else . end
    else [$from, $to | explode | select(length == 1)[0]] as [$first, $last]
      | if $last == null or $last < $first then error("order") else [range($first; $last + 1; $step)][] | [.] | implode end
    end;

# An array of names. Ranges multiply, so the count is checked before they are joined.
def expanded:
  (capture("^(?<head>[^[]*)\\[(?<range>[0-9a-zA-Z]*:[0-9a-zA-Z]+(:[0-9]+)?)\\](?<tail>.*)$") // null) as $part
  | if $part == null then [.] else
      [$part.range | range_values] as $values | ($part.tail | expanded) as $tails
      | if ($values | length) * ($tails | length) > most_hosts then error("size") else [$part.head + $values[] + $tails[]] end
    end;

# As ssh is given it: with a user before it, or a port after.
def bare_host: sub("^[^@]+@"; "") | if test("^[^:]*:[0-9]+$|\\]:[0-9]+$") then sub(":[0-9]+$"; "") else . end;

def hosts_of_line:
  (capture("^[\"']?(?<pattern>[^\\s\"']+)[\"']?(?<variables>\\s+\\w+=.*)?$") // error("words")) as {$pattern, $variables}
  | ($variables // "" | capture("\\sansible_host=[\"']?(?<address>[^\\s\"']+)").address // null) as $address
  | $pattern | bare_host | if test("^\\[[0-9a-fA-F:]*::[0-9a-fA-F:]*\\]$") then [.[1:-1]] else expanded end
  | if .[0] | test("^[\\w.:-]*[\\w.]$") then map({name: ., address: $address}) else error("name") end;

def is_prompt: test("^([^\\s=]*[@:][^\\s=]*|\\[.*@.*\\]|PS .*|)[$#%>]( |$)");

# Each reader gives a stream of {group, hosts} and {group, children}. A plain list is INI without sections.
def from_ini:
  foreach (split("\n") | to_entries[]
           | .value |= (sub("(^|\\s)[#;].*"; "") | sub("^[\\s\u00a0]+"; "") | sub("[\\s\u00a0]+$"; "")) | select(.value != "")) as {$key, $value}
    ({group: "ungrouped"};
     ($value | capture("^\\[(?<group>[^:\\]\\s]+)(:(?<kind>vars|children|hosts))?\\]$") // null) as $section
     | if $section then $section + {out: {group: $section.group}}
       elif .kind == "vars" or ($value | is_prompt or test("^hosts \\([0-9]+\\):$")) then .out = null
       elif .kind == "children" then .out = {group, children: [$value]}
       elif $value | test("^---|^[\\w.-]+:( |$)") then error("line \($key + 1) is YAML; \(use_json)")
       else .out = {group, hosts: (try ($value | hosts_of_line) catch null)}
         | if .out.hosts then . else
             error("line \($key + 1) is not one host, or a range of at most \(most_hosts) such as ids[01:20]: \($value[:60])") end
       end;
     .out | values);

def from_listing:
  def plain: if type == "object" then .__ansible_unsafe else . end;
  (._meta.hostvars // {}) as $variables
  | to_entries[] | select(.key != "_meta")
  | {group: .key, children: [.value.children[]? | plain],
     hosts: [.value | if type == "array" then . else .hosts // [] end | arrays // error("hosts") | .[] | plain
             | {name: ., address: ($variables[.].ansible_host | plain | strings // null)}]};

def entries:
  [documents] as $json
  | if $json == [] or ($json[0].value | scalars | values | true) // false then from_ini
    elif any($json[]; .damage) then error("its JSON is truncated or damaged")
    else try [$json[].value | if type == "array" then {all: .} else . end | from_listing][]
         catch error("it is JSON, but no inventory; \(use_json)") end;

def with_children($entries):
  . as $names | (. + [$entries[] | select(.group | IN($names[])) | .children[]?] | unique)
  | if . == $names then . else with_children($entries) end;

try (
  [$text | entries] as $entries
  | ($groups | split(" ") - [""]) as $asked
  | ($asked - ["all", $entries[].group] | if . != [] then error("it has no group '\(.[0])'") else $asked end
     | if . == [] or index(["all"]) then null else with_children($entries) end) as $wanted
  | [$entries[] | select($wanted == null or (.group | IN($wanted[]))) | .hosts[]?]
  | group_by(.name | ascii_downcase) | map(max_by(.address))
  | if . == [] then error("it names no host\(if $wanted then " in that group" else "" end)") else . end
) catch halt_error(2)
