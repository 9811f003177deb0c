# Which sensor a result is of. A doubt never lets one sensor stand in for another.

def folded: ascii_downcase | rtrimstr(".");
def is_full: contains(".") and (split(".")[-1] | explode | any(. > 57));
def short: if is_full then split(".")[0] else . end;

def file_stem:
  split("/") - [""] | last // "/"
  | reduce (".gz", ".xz", ".zst", ".bz2", ".tar", ".tgz", ".txt", ".json") as $ending (.; rtrimstr($ending));

def index_by(key): [.[] | {key: key, name}] | group_by(.key) | map({(.[0].key): (map(.name) | unique)}) | add // {};

def host_index:
  {names: index_by(.name | folded), addresses: index_by(.address | values | folded),
   shortened: index_by(.name, .address | values | folded | select(is_full) | short)};

# The inventory's name for a result, as {expected, by_path}. The host's own word comes first. The path settles what
# that leaves open, as where the inventory has addresses or nicknames, or two hosts have one short name.
def expected_as($index):
  (.host // "" | folded) as $host | (.file | file_stem | folded) as $stem
  | [$stem, (select(($stem | short) != ($host | short)) | .file | split("/")[:-1] | reverse[] | folded) | $index.names[.][]?] as $by_path
  | ($index.names[$host] // $index.addresses[$host]
     // if $host | is_full then $index.names[$host | short] else $index.shortened[$host] end // []) as $by_host
  | {expected: first(($by_host | select(length == 1)[0]), ($by_path[] | select($by_host == [] or IN($by_host[]))), null),
     by_path: ($by_host == [])};

def of_several_hosts:
  map(.host | values | folded) | (map(short) | unique | length) > 1 or (map(select(is_full)) | unique | length) > 1;

def own_name: .host // (.file | if . == "-" then "standard input" else . end);

# An array of results, each with `name`, and `expected` where the inventory has it.
def named($inventory):
  ($inventory // [] | host_index) as $index
  | map(if .host // "" | folded | short | . == "localhost" or . == "(none)" then .host = null else . end
        | if $inventory then . + expected_as($index) else . end | .name = (.expected // own_name))
  # Two hosts are two sensors, even where one entry of the inventory fits both.
  | group_by(.name | folded)
  | map(if of_several_hosts then map(.name = own_name | if .by_path then .expected = null else . end) else . end | .[]);
