# What data/drivers.tsv says of a port's driver, for settings: they also run where there is no snapshot.
import facts/store

# By DRIVER/FACT. Only a run that changes the machine reads it.
declare -gA DRIVER_ROWS=()

# driver_fact VARIABLE PORT FACT: fails where the driver lacks the fact.
driver_fact() {
  local _driver _name _value
  if [[ -z ${performing-} ]]; then
    fact _driver PORT "$2" driver
    fact "$1" DRIVER "$_driver" "$3"
    return
  fi
  ((${#DRIVER_ROWS[@]})) || while IFS=$'\t' read -r _driver _name _value _; do
    [[ -z $_value ]] || DRIVER_ROWS["$_driver/$_name"]=$_value
  done <"$SCRIPTS/data/drivers.tsv"
  _driver=$(cd -P -- "$ROOT/sys/class/net/$2/device/driver" 2>/dev/null && echo "${PWD##*/}")
  printf -v "$1" %s "${DRIVER_ROWS["$_driver/$3"]-}"
  [[ -n ${!1} ]]
}

# add_driver NAME: its facts, for a card that no snapshot shows. Fails for a driver that is not known.
add_driver() {
  local _name _value
  [[ -n ${TABLES["DRIVER/$1"]-} ]] || while IFS=$'\t' read -r _ _name _value _; do
    set_fact DRIVER "$1" "$_name" "$_value"
  done < <(grep "^$1"$'\t' "$SCRIPTS/data/drivers.tsv")
  fact _value DRIVER "$1" hash
}

known_drivers() { awk -F '\t' '$2 == "hash" { printf "%s%s", count++ ? " " : "", $1 }' "$SCRIPTS/data/drivers.tsv"; }
