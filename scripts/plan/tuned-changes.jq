# What `suritune tune` can change for a candidate. $table is data/candidates.tsv, whose header explains it.

# A trade-off has the changes of its name. Any other may have any that inspect as much, as releases group those differently.
def rows($table):
  . as $candidate | $table | split("\n")[] | split("\t")
  | select(if $candidate.trade_off == true then .[0] == $candidate.name else .[1] == "same" end);

# The logs that a site has are not in the table. Alerts and statistics are never among them.
def log_changes:
  {sign: "=", value: "no"} as $off
  | if . == "only-alert-logs" then $off + {types: "[a-z0-9_-]+"}
    else capture("\\Ano-(?<type>[a-z0-9-]+)-log\\z").type | $off + {types: .}, $off + {key: "outputs.\(.)-log.enabled"} end
  | select(.key != "outputs.eve-log.enabled");

# An array of {key, sign, value}. In place of a key, `types` is a pattern for types of EVE.
def changes($table):
  [(rows($table)[4] | split(" ")[] | capture("^(?<key>[^<>=]+)(?<sign>[<>]?=)(?<value>.*)")), (select(.trade_off == true).name | log_changes)];

def is_about($key):
  .key == $key
  or .types and (.types as $types | $key | test("\\Aoutputs\\.eve-log\\.types\\.(?!(alert|drop|stats)\\.)\($types)\\.enabled\\z"));
