# Checks the options that `plan` and `apply` share, and turns their values into plain numbers.
import model/peak plan/unfitted model/layout

read_plan_options() {
  local value
  option_choice profile "${PROFILES[@]}"
  option_choice suricata-version 7 8
  option_choice capture af-packet af-xdp dpdk
  read_peak_options
  read_unfitted_options
  option_number window 1 3600
  if [[ -n ${OPTION[reserve]-} ]]; then
    cpus_union value "${OPTION[reserve]}" || die "--reserve takes CPUs such as 2-5,14, not '${OPTION[reserve]}'"
    OPTION[reserve]=$value
  fi
  if [[ -n ${OPTION[memory]-} ]]; then
    # People write 64G for RAM, though Suricata would not read it.
    value=${OPTION[memory]}
    [[ $value != *[kKmMgGtT] ]] || value+=b
    if ! parse_size value "$value" || ((value < 256 << 20)); then
      die "--memory takes a size of 256M or more, such as 64G, not '${OPTION[memory]}'"
    fi
    OPTION[memory]=$value
  fi
}

# A port written NAME:NODE is one to imagine, so the machine is not asked for it.
set_aside_unfitted_ports() {
  local words word name fitted=()
  add_paired_ports
  option_words words interface
  for word in "${words[@]}"; do
    name_in name "$word"
    if ! { is_port_name "$name" || is_pci_address "$name"; } || [[ ! ${word#"$name"} =~ ^(:[0-9]{1,4})?$ ]]; then
      die "--interface takes a name, NAME:NODE or a PCI address, not '$word'"
    fi
    has "$name" "${fitted_and_unfitted[*]}" || fitted_and_unfitted+=("$name")
    if [[ $word != "$name" ]]; then
      unfitted[$name]=$((10#${word##*:}))
      add_table PORT "$name"
    else
      fitted+=("$name")
    fi
  done
  OPTION[interface]=${fitted[*]}
}

vet_plan_against_machine() {
  local stray known=() ports name reserve=--reserve
  [[ -z ${OPTION['reserve.from']-} ]] || reserve="${OPTION['reserve.from']}: reserve"
  if [[ -z ${MACHINE[ports]-} ]]; then
    read -ra known <<<"${MACHINE[all_ports]-}"
    listed ports "${known[@]}"
    die "no Suricata was found that captures with AF_PACKET, AF_XDP or DPDK, so name the capture interfaces with --interface" \
      "${ports:+this machine has $ports; }for a NIC that is not installed yet, write --interface NAME:NODE"
  fi
  [[ -n ${MACHINE[topology]-} ]] || die "cannot plan without the CPUs: ${MACHINE[gap_topology]}"
  for name in "${!unfitted[@]}"; do
    [[ -n ${NODE_CPUS[${unfitted[$name]}]-} ]] || die "--interface $name: this machine has no node ${unfitted[$name]} with CPUs"
    choose PORT "$name" node "${unfitted[$name]}"
  done
  cpus_without stray "${OPTION[reserve]-}" "${MACHINE[topology_cpus]}"
  cpus_ranges stray "$stray"
  [[ -z $stray ]] || die "$reserve names CPUs that this machine does not have online: $stray"
  cpus_without stray "${MACHINE[topology_cpus]}" "${OPTION[reserve]-}"
  [[ -n $stray ]] || die "$reserve leaves no CPU for Suricata"
}
