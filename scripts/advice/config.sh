# Like `need`, for verdicts that rest on Suricata's configuration or its limits; and advice to edit it.
import facts/yaml-keys advice/verdict settings/yaml

# For what the keys mean in versions 7 and 8.
need_keys() {
  need SURICATA.config SURICATA.major || return
  ((SURICATA[major] < 7)) || return 0
  unseen "suritune does not check the settings of Suricata ${SURICATA[major]}; upgrade to 7 or 8"
  caused_by suricata.running
  return 1
}

# need_cgroup WHAT: for a verdict that a limit on the process could change.
need_cgroup() {
  [[ -z ${SURICATA[limit_memory]-} ]] || return 0
  unseen "Suricata's cgroup could not be read, and may limit its $1; run the audit on the sensor, as root"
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
