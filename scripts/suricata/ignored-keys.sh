import advice/config

recommend 'Remove or correct the keys that Suricata ignores' advised per-suricata by-hand from-yaml
from_sections=(af-packet threading stream flow flow-timeouts defrag detect app-layer stats vlan)
read_from='suricata --dump-config'
expected='every tuning key is one that this version reads, in its place'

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
  for ((n = 1; n <= SURICATA[ignored]; n++)); do
    advise "${SURICATA["ignored_key_$n"]}: ${SURICATA["ignored_remedy_$n"]}."
  done
  advise_edit 'or in the included file that has the key' 'make these changes'
  advise 'Review the value of each corrected key, because Suricata has not used that value before.'
}
