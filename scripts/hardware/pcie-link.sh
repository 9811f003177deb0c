recommend 'Give each card its full PCIe link' required practice by-hand
read_from='/sys/bus/pci/devices/*/{current,max}_link_{speed,width}'
expected="a link trained at the card's ability, with room for the load and for line rate"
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
      unseen "the PCIe link of $card_label was not seen; audit the sensor itself, or a virtual function's host"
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
  text="$card_label runs at $link, good for about $rate"
  if [[ $link != "$able" ]]; then
    text+=", and is able to do $able"
    if held_by_slot && ((line_rate && line_rate <= usable)); then
      text+=", but its slot is not; that is enough for line rate"
    else
      undertrained+=("Move $card_label to a slot wired for $able. If it is in one, reseat it and check the slot's speed and bifurcation in the BIOS.")
      if [[ -n ${MACHINE[cards_guessed]-} ]]; then caution "$text"; else unmet "$text"; fi
      text="the link of $card_label"
    fi
  fi
  if ((load / NEAR_LIMIT_PERCENT >= usable / 100)); then
    show_bit_rate rate "$load"
    broken "$text: the load on it is $rate, with descriptors"
    outgrown+=("$card_label")
  elif ((line_rate > usable)) && [[ -z ${MACHINE[cards_guessed]-} ]]; then
    show_bit_rate rate "$line_rate"
    caution "$text: line rate, $rate, would not fit"
    outgrown+=("$card_label")
  elif [[ -n ${MACHINE[cards_guessed]-} ]]; then
    met "$text"
  elif [[ -n $no_speed ]]; then
    unseen "$text, but the link speed of $no_speed was not seen; is the port up?"
  elif [[ -n $no_load ]] && ((line_rate * MOST_LOAD_PERCENT >= usable * NEAR_LIMIT_PERCENT)); then
    unseen "$text, which small frames could fill, and the load on $no_load was not seen"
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
      advise "Move some of the traffic of $each to another card, or replace it with one that has a faster link."
  done
}
