# Keys under `outputs` that hold in any YAML, since they name an output by its kind and not by its place in the list:
# outputs.eve-log.threaded, outputs.eve-log.types.flow.enabled, outputs.*.enabled.
# $values is a configuration as `dumped_values` gives it.

def is_yes: . != null and (ascii_downcase | . == "yes" or . == "true" or . == "on" or . == "1");

# The entries of a list of named maps, each as {name, key}. The key leads to the entry's own settings.
def named_entries($values; $list):
  [$values | to_entries[] | select(.key | startswith($list + "."))
    | (.key[($list | length) + 1:] | split(".")) as $path
    | select($path[0] | test("^[0-9]+$"))
    | {at: ($path[0] | tonumber), name: ($path[1] // .value)}]
  | unique_by(.at) | map({name, key: "\($list).\(.at).\(.name)"});

def enabled_outputs($values): named_entries($values; "outputs")[] | select($values[.key + ".enabled"] | is_yes);

# A type that is listed is on, unless it says otherwise.
def enabled_types($values): named_entries($values; .key + ".types")[] | select($values[.key + ".enabled"] // "yes" | is_yes);

# The keys with positions that one key stands for: none where no such output is on.
def positions($values):
  split(".") as $path
  | if $path[0] != "outputs" or ($path[1] // "0" | test("^[0-9]+$")) then .
    else enabled_outputs($values) | select($path[1] == "*" or .name == $path[1])
      | if $path[2] == "types" then enabled_types($values) | select(.name == $path[3]) | [.key] + $path[4:]
        else [.key] + $path[2:] end
      | join(".") end;

def with_positions($values): [to_entries[] | .value as $value | {key: (.key | positions($values)), value: $value}] | from_entries;
