# Puts pasted output of ethtool, `ip -s link`, ifconfig and /proc/interrupts where a sensor's snapshot has it.
# Counters are totals since the port came up, and go beside its settings.
import core/port-names

place_ports_output() {
  local kind sorted=$WORK/port-lines
  for kind in ethtool ip-link interrupts; do
    [[ $SOURCE_KIND == statistics ]] || left_out "$kind" "the snapshot's own data was used instead"
  done
  [[ $SOURCE_KIND == statistics ]] || return 0
  [[ ! -f $SNAPSHOT/pasted/interrupts ]] || cp -- "$SNAPSHOT"/{pasted,proc}/interrupts
  [[ -f $SNAPSHOT/pasted/ethtool || -f $SNAPSHOT/pasted/ip-link ]] || return 0
  SNAPSHOT=$SNAPSHOT awk -f "$SCRIPTS/parse/common.awk" -f "$SCRIPTS/collect/pasted/ports-output.awk" </dev/null >"$sorted"
  cut -f 1 -- "$sorted" | sed 's,/[^/]*$,,' | sort -u | (cd -- "$SNAPSHOT" && xargs -r -d '\n' mkdir -p --)
  SNAPSHOT=$SNAPSHOT awk -F '\t' '{ print substr($0, length($1) + 2) > (ENVIRON["SNAPSHOT"] "/" $1) }' <"$sorted"
}
