# Reads what `suricata --dump-config` prints.

# Its dotted keys and their values, in order, without the maps and lists that hold them.
# Log lines come before the first key; after it, a line without a key continues a value.
def dumped_values:
  reduce (rtrimstr("\n") | split("\n")[]) as $line ([];
    if $line | test("^[A-Za-z0-9_-]+(\\.\\S.*?)? = ")
    then . + [$line | split(" = ") | {key: .[0], value: (.[1:] | join(" = "))}]
    elif length > 0 then .[length - 1].value += "\n" + $line
    else . end)
  # An option of DPDK's may have no value, and must not get lost in a copy.
  | map(if .value == "(null)" and (.key | startswith("dpdk.eal-params.")) then .value = "" else . end)
  | . as $all
  | [range(length) as $at | $all[$at] | .key as $key
      | def is_below($next): $all[$at + $next].key // "" | startswith($key + ".");
        # `- dns:` with nothing under it is the same list item as `- dns`.
        def is_bare_item: $all[$at + 1] == {key: "\($key).\(.value)", value: "(null)"} and (is_below(2) | not);
        select(.value != "(null)" and ((is_below(1) | not) or is_bare_item))]
  | from_entries;

def is_under($section): . == $section or startswith($section + ".");

# One section of those values as maps and lists.
def section($name):
  def with_lists:
    if type != "object" then .
    elif all(keys[]; test("^[0-9]+$")) then [.[] | with_lists]
    else map_values(with_lists) end;
  reduce (to_entries[] | select(.key | startswith($name + "."))) as $item (null;
    setpath($item.key | ltrimstr($name + ".") | split("."); $item.value))
  | with_lists;

def dotted($name):
  [paths(strings) as $path | {key: ([$name, $path[] | tostring] | join(".")), value: getpath($path)}] | from_entries;
