import advice/config

recommend 'Correct the suricata.yaml keys that Suricata ignores' advised per-suricata by-hand from-yaml
from_sections=(af-packet threading stream flow flow-timeouts defrag detect app-layer stats vlan)
read_from='suricata --dump-config'
expected='every tuning key is in the correct section, and this Suricata version reads it'

# parse/keys.awk finds them, by the table in data/suricata-keys.tsv.
judge() {
  local n
  need_keys && need SURICATA.ignored || return
  for ((n = 1; n <= SURICATA[ignored]; n++)); do
    unmet "${SURICATA["ignored_key_$n"]} ${SURICATA["ignored_why_$n"]}"
  done
  met 'no tuning key is misspelt, misplaced or obsolete'
}

fix() {
  local n
  advise_edit 'or in the included file that has the key' 'make the following changes'
  for ((n = 1; n <= SURICATA[ignored]; n++)); do
    advise "${SURICATA["ignored_key_$n"]}: ${SURICATA["ignored_remedy_$n"]}."
  done
  advise 'Review the value of each corrected key, because Suricata has not used that value before.'
}
