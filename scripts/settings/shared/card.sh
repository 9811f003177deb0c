# Which card a port is: its driver and PCI ids, such as "i40e 8086:1572". The MAC address, the slot and the board's
# maker are left out, so that a spare of the same model gets the same settings.
import settings/shared/machine

# card_of VARIABLE PORT: fails where there is no such port, or no device under it.
card_of() {
  local _device=$NET/$2/device _driver _vendor _model
  printf -v "$1" ''
  _driver=$(cd -P -- "$_device/driver" 2>/dev/null && echo "${PWD##*/}") || return
  if { read -r _vendor <"$_device/vendor" && read -r _model <"$_device/device"; } 2>/dev/null; then
    _driver+=" ${_vendor#0x}:${_model#0x}"
  fi
  printf -v "$1" %s "${_driver//[!A-Za-z0-9_.: -]/_}"
}

# is_other_card PORT CARD: the port is there, and is not that card. With no CARD on record, it is taken for the same.
is_other_card() {
  local present
  [[ -n $2 && -d $NET/$1 ]] || return 1
  card_of present "$1"
  [[ $present != "$2" ]]
}

# describe_other_card VARIABLE PORT CARD
describe_other_card() {
  local _present
  card_of _present "$2"
  printf -v "$1" %s "$2 is now a different NIC (${_present:-virtual}) from the NIC that was tuned ($3)"
}

# is_card_entry TEXT: a port, a tab and a card.
is_card_entry() { is_port_name "${1%%$'\t'*}" && [[ $1 == +([!$'\t'])$'\t'+([A-Za-z0-9_.: -]) ]]; }
