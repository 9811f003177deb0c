# Reading Suricata's configuration as Suricata does, for the capture or instance in use.

is_true() { [[ ${1,,} == @(1|yes|true|on) ]]; }

affinity_is_on() { is_true "${CONFIG['threading.set-cpu-affinity']-}"; }

allows_hyperscan() { [[ ${CONFIG[$1]:-auto} == @(auto|hs|'(null)') ]]; }

is_inline() { [[ ${CAPTURE[copy_mode]-none} != none ]]; }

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
