# The names of ports, which become paths and words of commands.
import core/words

export PORT_NAME_PATTERN='^[A-Za-z0-9_][A-Za-z0-9_.+-]*$' PORT_NAME_MOST=15

is_port_name() { [[ $1 =~ $PORT_NAME_PATTERN ]] && ((${#1} <= PORT_NAME_MOST)); }

# DPDK names an interface by this address.
PCI_ADDRESS='[0-9a-f]{4,5}:[0-9a-f]{2}:[0-9a-f]{2}\.[0-7]'

is_pci_address() { [[ $1 =~ ^$PCI_ADDRESS$ ]]; }

# name_in VARIABLE WORD: the interface in INTERFACE or INTERFACE:NODE.
name_in() {
  [[ $2 =~ ^($PCI_ADDRESS|[^:]*) ]]
  printf -v "$1" %s "${BASH_REMATCH[1]}"
}

# refuse_port NAME PHYSICAL-PORT...
refuse_port() {
  local known
  listed known "${@:2}"
  die "${OPTION['interface.from']:+${OPTION['interface.from']}: }no interface '$1'${OPTION[from]:+ in the snapshot}${known:+; the physical interfaces are $known}"
}
