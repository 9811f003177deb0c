# Reading Suricata's configuration as Suricata does, for the capture or instance in use.
import core/methods

is_true() { [[ ${1,,} == @(1|yes|true|on) ]]; }

affinity_is_on() { is_true "${CONFIG['threading.set-cpu-affinity']-}"; }

allows_hyperscan() { [[ ${CONFIG[$1]:-auto} == @(auto|hs|'(null)') ]]; }

is_inline() { [[ ${CAPTURE[copy_mode]-none} != none ]]; }

# Whether each worker reads one RX queue. A plan may ask about a port that nothing reads yet.
reads_own_queue() { [[ ${METHOD["${CAPTURE[method]-${OPTION[capture]-}}/queues"]-} == own ]]; }

# Whether the capture in use takes its packets from the NIC without the kernel's driver.
bypasses_kernel() { [[ ${METHOD["${CAPTURE[method]-${OPTION[capture]-}}/kernel"]-} == no ]]; }

has_inline_capture() {
  local _capture _mode
  for _capture in ${SURICATA[captures]-}; do
    fact _mode CAPTURE "$_capture" copy_mode && [[ $_mode != none ]] && return
  done
  return 1
}

# entry_value VARIABLE KEY: as written in the capture's entry, else in `default`. Fails where it is in neither.
entry_value() {
  local _own=${CAPTURE[entry]-none}.$2 _shared=${CAPTURE[entry_default]-none}.$2
  printf -v "$1" %s "${CONFIG[$_own]-${CONFIG[$_shared]-}}"
  [[ -n ${CONFIG[$_own]+set}${CONFIG[$_shared]+set} ]]
}

# entry_number VARIABLE KEY DEFAULT
entry_number() {
  entry_value "$1" "$2"
  if [[ ${!1} =~ ^[0-9]{1,10}$ ]]; then printf -v "$1" %s $((10#${!1})); else printf -v "$1" %s "$3"; fi
}

# entry_is_on KEY DEFAULT
entry_is_on() {
  local _value
  entry_value _value "$1" && [[ $_value != '(null)' ]] || _value=$2
  is_true "$_value"
}
