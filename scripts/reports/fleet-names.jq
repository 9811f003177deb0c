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

# The inventory's name for a result, or null. The host's own word comes first. The path settles what that leaves
# open, as where the inventory has addresses or nicknames, or two hosts have one short name.
def expected_as($index):
  def only: select(length == 1)[0];
  (.host // "" | folded) as $host
  | [(.file | file_stem, (split("/")[:-1] | reverse[])) | $index.names[folded][]?] as $by_path
  | ($index.names[$host] // $index.addresses[$host]
     // if $host | is_full then $index.names[$host | short] else $index.shortened[$host] end // []) as $by_host
  | first(($by_host | only), ($by_path[] | select($by_host == [] or IN($by_host[]))), null);

# An array of results, each with `name` and `expected`.
def named($inventory):
  ($inventory // [] | host_index) as $index
  | map(if .host // "" | folded | short | . == "localhost" or . == "(none)" then .host = null else . end
        | (if $inventory then expected_as($index) else null end) as $expected
        | . + {name: ($expected // .host // (.file | if . == "-" then "standard input" else . end)),
               expected: (if $inventory then $expected else null end)})
  # Two full names are two sensors, even where the inventory's short name fits both.
  | group_by(.name | folded)
  | map(if map(.host | values | folded | select(is_full)) | unique | length > 1 then map(.name = (.host // .name)) else . end | .[]);
