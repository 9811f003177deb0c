recommend 'Run each NIC at its full PCIe speed and width' required practice by-hand
read_from='/sys/bus/pci/devices/*/{current,max}_link_{speed,width}'
expected="a PCIe link at the NIC's maximum speed and width, fast enough for the current traffic and for line rate"
import advice/firmware

# Mbit/s of one lane after line coding, by MT/s.
LANE_MBITS=([2500]=2000 [5000]=4000 [8000]=7877 [16000]=15754 [32000]=31508 [64000]=60500)
# Transaction headers and flow control take the rest.
USABLE_PERCENT=85
# Each packet also costs a descriptor, and the header that carries it.
PACKET_OVERHEAD_BYTES=56
# An average above this leaves no room for bursts.
NEAR_LIMIT_PERCENT=80
# The smallest frames, each with its descriptor, put this share of line rate on the bus.
MOST_LOAD_PERCENT=143

judge() {
  on_metal && need_cards || return
  local card
  undertrained=() outgrown=()
  for card in ${MACHINE[cards]}; do
    use_card "$card"
    if [[ -n ${CARD[integrated]-} ]]; then
      not_applicable "$card_label is built into the chipset or the CPU, and has no real PCIe link"
    elif [[ -z ${CARD[link_speed]-} || -z ${CARD[able_speed]-} ]]; then
      unseen "the PCIe link of $card_label could not be read (run the check on the sensor itself or, for a virtual function, on its host)"
    else
      judge_card
    fi
  done
}

judge_card() {
  local usable line_rate=0 load=0 link able text rate no_speed='' no_load=''
  usable=$((LANE_MBITS[CARD[link_speed]] * CARD[link_width] * USABLE_PERCENT * 10000))
  add_up_ports
  show_link link link
  show_link able able
  show_bit_rate rate "$usable"
  text="$card_label runs at PCIe $link (about $rate)"
  if [[ $link != "$able" ]]; then
    text+=", but the NIC supports $able"
    if held_by_slot && ((line_rate && line_rate <= usable)); then
      text+="; the slot is the limit, and is fast enough for line rate"
    else
      undertrained+=("Move $card_label to a slot that supports $able. If the NIC is already in such a slot, reseat the NIC, and check the slot's speed and bifurcation in the BIOS.")
      if [[ -n ${MACHINE[cards_guessed]-} ]]; then caution "$text"; else unmet "$text"; fi
      text="the PCIe link of $card_label"
    fi
  fi
  if ((load / NEAR_LIMIT_PERCENT >= usable / 100)); then
    show_bit_rate rate "$load"
    broken "$text: the traffic needs $rate including descriptors, which leaves no room for bursts"
    outgrown+=("$card_label")
  elif ((line_rate > usable)) && [[ -z ${MACHINE[cards_guessed]-} ]]; then
    show_bit_rate rate "$line_rate"
    caution "$text: too slow for the line rate of $rate"
    outgrown+=("$card_label")
  elif [[ -n ${MACHINE[cards_guessed]-} ]]; then
    met "$text"
  elif [[ -n $no_speed ]]; then
    unseen "$text, but the Ethernet speed of $no_speed could not be read (check that the interface is up)"
  elif [[ -n $no_load ]] && ((line_rate * MOST_LOAD_PERCENT >= usable * NEAR_LIMIT_PERCENT)); then
    unseen "$text; small frames could fill this link, and the traffic on $no_load could not be measured"
  else
    met "$text"
  fi
}

add_up_ports() {
  local port
  for port in ${CARD[ports]}; do
    use PORT "$port"
    if ((${PORT[speed]-0} > 0)); then ((line_rate += PORT[speed] * 1000000)); else no_speed=$port; fi
    [[ -n ${PORT[traffic_bps]-} && -n ${PORT[traffic_pps]-} ]] || no_load=$port
    ((load += ${PORT[traffic_bps]-0} + ${PORT[traffic_pps]-0} * PACKET_OVERHEAD_BYTES * 8))
  done
}

# show_link VARIABLE link|able
show_link() {
  local _speed
  scaled _speed "${CARD[$2_speed]}" 1000 MT/s GT/s
  printf -v "$1" %s "$_speed x${CARD[$2_width]}"
}

# Whether the link is the best that card and slot have in common.
held_by_slot() {
  [[ -n ${CARD[slot_speed]-} ]] &&
    ((CARD[link_speed] == CARD[able_speed] || CARD[link_speed] == CARD[slot_speed])) &&
    ((CARD[link_width] == CARD[able_width] || CARD[link_width] == CARD[slot_width]))
}

fix() {
  local each
  for each in "${undertrained[@]}"; do advise "$each"; done
  for each in "${outgrown[@]}"; do
    [[ ${undertrained[*]} == *"$each"* ]] ||
      advise "Move some of the traffic of $each to another NIC, or use a NIC with a faster PCIe link."
  done
}
