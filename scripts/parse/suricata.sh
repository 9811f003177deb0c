# The reader of a snapshot's Suricatas. The collector needs it too, to learn their ports.
import core/port-names

# The methods whose captures are found, apart by spaces.
list_parsed_methods() {
  local files=("$SCRIPTS"/parse/methods/*.awk)
  files=("${files[@]##*/}")
  export PARSED_METHODS="${files[*]%.awk}"
}
list_parsed_methods

# Prints the rows of the Suricatas in $SNAPSHOT. The programs run in this order: each method finds the captures of
# the instances that process.awk has read, and instances.awk names and prints them all.
parse_suricatas() {
  local file programs=()
  for file in "$SCRIPTS"/parse/{common,suricata/process,suricata/captures}.awk "$SCRIPTS"/parse/methods/*.awk; do
    programs+=(-f "$file")
  done
  export SNAPSHOT SCRIPTS
  awk "${programs[@]}" -f "$SCRIPTS/parse/suricata/instances.awk" </dev/null
}
