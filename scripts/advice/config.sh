# Like `need`, for verdicts that rest on Suricata's configuration or its limits; and advice to edit it.
import facts/yaml-keys advice/verdict settings/yaml

# For what the keys mean in versions 7 and 8.
need_keys() {
  need SURICATA.config SURICATA.major || return
  ((SURICATA[major] < 7)) || return 0
  unseen "the keys of Suricata ${SURICATA[major]} are not judged; upgrade to 7 or 8"
  caused_by suricata.running
  return 1
}

# need_cgroup WHAT: for a verdict that a limit on the process could change.
need_cgroup() {
  [[ -z ${SURICATA[limit_memory]-} ]] || return 0
  unseen "its control group was not seen, and may limit its $1; audit the sensor itself, as root"
  return 1
}

# was_measured KEY: 'apply --tuned' set it, and a measurement on this sensor wins over a rule of thumb.
was_measured() { has "$1" "${SURICATA[measured_keys]-}"; }

# advise_edit PLACE ACTION: an edit of the configuration in use that no step can make.
advise_edit() {
  local _text
  word_yaml_edit _text "${SURICATA[edit_in]-}" "$1" "$2"
  advise "$_text"
  advise 'Then restart Suricata.'
}
