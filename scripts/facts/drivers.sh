# What data/drivers.tsv says of a port's driver, for settings: they also run where there is no snapshot.
import facts/store

# driver_fact VARIABLE PORT FACT: fails where the driver lacks the fact.
driver_fact() {
  local _driver _value
  if [[ -z ${performing-} ]]; then
    fact _driver PORT "$2" driver
    fact "$1" DRIVER "$_driver" "$3"
    return
  fi
  _value=$(
    cd -P -- "$NET/$2/device/driver" 2>/dev/null || exit 0
    export SCRIPTS
    DRIVER_ASKED=${PWD##*/} FACT_ASKED=$3 exec awk -f "$SCRIPTS/parse/common.awk" \
      -f "$SCRIPTS/facts/drivers.awk" -f "$SCRIPTS/facts/driver-fact.awk"
  )
  printf -v "$1" %s "$_value"
  [[ -n $_value ]]
}
