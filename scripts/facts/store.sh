# The store of facts. A snapshot is parsed once, by the files in facts/; data/facts.tsv declares them.
#
# A table is an associative array. Some exist once (MACHINE, CPU_NODE).
# Others exist once for each named thing (PORT eth1), and `use` says which one the name stands for.
import core/cpus core/port-names core/words

SINGLE_TABLES=(BIOS CMDLINE LOG PERSISTENCE PACKET_SOCKETS CPU_{NODE,SOCKET,L3,SIBLINGS,SOFTIRQ,L3_LOADS,L3_MISSES}
  NODE_{CPUS,MEMORY} L3_{CPUS,BYTES} PORT_{NODE,PCI} IRQ_{NAME,CPUS,EFFECTIVE,READ_ONLY}
  TASKS_ON RCU_THREADS GOVERNOR_CPUS IDLE_CPUS)
declare -gA "${SINGLE_TABLES[@]/%/=()}" NAMES=() TABLES=()
declare -grA NO_FACTS=()
# No fact, but what model/layout.sh chose. It is empty where nothing was laid out.
declare -gA LAYOUT=()

# Each stage may read the facts of those before it. A model that derives facts adds itself.
FACT_STAGES=(facts/{machine,log,topology,suricata,keys,ports,interrupts,system,firmware,alerts,drift,counters})

# read_facts [STAGE...]: parses the snapshot in $SNAPSHOT. From then on no fact can change; see facts/view.sh.
read_facts() {
  derive_facts "$@"
  declare -gr "${SINGLE_TABLES[@]}" "${TABLES[@]}"
}

derive_facts() {
  local _maker
  make_work_folder
  for _maker in "${FACT_STAGES[@]}"; do
    (($# == 0)) || has "${_maker#*/}" "$*" || continue
    import "$_maker"
    "facts_${_maker#*/}"
  done
}

# load_facts COMMAND...: stores the lines TABLE, NAME, KEY, VALUE (apart by tabs) that it prints.
# Bash runs commands that it finds in arithmetic, so `$` and the backquote are stored as two control
# characters. No text of a snapshot can then run, whatever reads it; `restore_text` turns them back.
load_facts() {
  local _table _name _key _value _current=
  "$@" | tr '$`\000-\010\013-\037\177' '\034\035[?*]' >"$WORK/facts" ||
    die "cannot read the snapshot: $1 failed"
  while IFS=$'\t' read -r _table _name _key _value; do
    if [[ $_table/$_name != "$_current" ]]; then
      [[ $_table == [A-Z]*([A-Z0-9_]) ]] || continue
      _current=$_table/$_name
      [[ $_name == - ]] || add_table "$_table" "$_name" _table
      local -n _facts=$_table
    fi
    [[ -z $_key ]] || _facts["$_key"]=$_value
  done <"$WORK/facts"
}

# restore_text VARIABLE TEXT: a fact's text as the snapshot held it. Reports do the same in jq.
restore_text() {
  local _text=${2//$'\034'/\$}
  printf -v "$1" %s "${_text//$'\035'/\`}"
}

# parse_with FOLDER/NAME [ARGUMENT...]: loads what FOLDER/NAME.awk prints. It runs beside parse/common.awk.
parse_with() {
  export SNAPSHOT SCRIPTS
  FACT_MAKER=${_maker-} load_facts awk -f "$SCRIPTS/parse/common.awk" -f "$SCRIPTS/$1.awk" "${@:2}" </dev/null
}

# add_table TABLE NAME [VARIABLE]: makes the table if it is new, and gives its array's name.
add_table() {
  if [[ -z ${TABLES["$1/$2"]-} ]]; then
    TABLES["$1/$2"]=TABLE_${#TABLES[@]}
    NAMES[$1]+=${NAMES[$1]:+ }$2
    declare -gA "${TABLES["$1/$2"]}=()"
  fi
  (($# < 3)) || printf -v "$3" %s "${TABLES["$1/$2"]}"
}

# names ARRAY TABLE: the things that have this table, in the order in which they were first seen.
names() { read -ra "$1" <<<"${NAMES[$2]-}"; }

# use TABLE NAME: from now on ${TABLE[key]} is about this thing. An unknown one has no facts.
# LAYOUT_TABLE follows it, with what was laid out for the same thing.
use() { declare -gn "$1=${TABLES["$1/$2"]-NO_FACTS}" "LAYOUT_$1=${TABLES["LAYOUT_$1/$2"]-NO_FACTS}"; }

# fact VARIABLE TABLE NAME KEY: one fact about a thing other than the one in use. Fails where it is absent.
fact() {
  local -n _known=${TABLES["$2/$3"]-NO_FACTS}
  printf -v "$1" %s "${_known[$4]-}"
  [[ -n ${_known[$4]+set} ]]
}

# set_fact TABLE NAME KEY VALUE: for facts that a stage derives from others.
set_fact() {
  add_table "$1" "$2"
  local -n _derived=${TABLES["$1/$2"]}
  _derived["$3"]=$4
}

# These three bind a thing's table together with those of what it belongs to.
use_suricata() {
  use SURICATA "$1"
  use CONFIG "$1"
  use COUNTER "$1"
}

use_capture() {
  use CAPTURE "$1"
  use_suricata "${CAPTURE[suricata]-}"
  use PORT "${CAPTURE[interface]-}"
}

use_port() {
  use PORT "$1"
  use_capture "${PORT[capture]-}"
  use PORT "$1"
  use DRIVER "${PORT[driver]-}"
}

add_table MACHINE -
use MACHINE -
use_port ''
