# Reading Suricata's configuration as Suricata does, for the capture or instance in use.

is_true() { [[ ${1,,} == @(1|yes|true|on) ]]; }

affinity_is_on() { is_true "${CONFIG['threading.set-cpu-affinity']-}"; }

is_inline() { [[ ${CAPTURE[copy_mode]-none} != none ]]; }

has_inline_capture() {
  local _captures _capture _mode
  read -ra _captures <<<"${SURICATA[captures]-}"
  for _capture in "${_captures[@]}"; do
    fact _mode CAPTURE "$_capture" copy_mode && [[ $_mode != none ]] && return
  done
  return 1
}

# entry_value VARIABLE KEY: as written in the capture's af-packet entry, else in `default`. Fails where it is in neither.
entry_value() {
  local _own=${CAPTURE[entry]-none}.$2 _shared=${CAPTURE[entry_default]-none}.$2
  printf -v "$1" %s "${CONFIG[$_own]-${CONFIG[$_shared]-}}"
  [[ -n ${CONFIG[$_own]+set}${CONFIG[$_shared]+set} ]]
}

# Like `need`, for a verdict that rests on what the keys mean in versions 7 and 8.
need_keys() {
  need SURICATA.config SURICATA.major || return
  ((SURICATA[major] < 7)) || return 0
  unseen "the keys of Suricata ${SURICATA[major]} are not judged; upgrade to 7 or 8"
  caused_by suricata.running
  return 1
}

# need_cgroup WHAT: like `need`, for a verdict that a limit on the process could change.
need_cgroup() {
  [[ -z ${SURICATA[limit_memory]-} ]] || return 0
  unseen "its control group was not seen, and may limit its $1; audit the sensor itself, as root"
  return 1
}
