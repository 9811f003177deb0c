recommend 'Weigh turning three prefetchers off' advised practice by-hand
read_from='MSR 0x1a4'
expected='the hardware, adjacent-line and DCU streamer prefetchers off, if that measures better'
import advice/firmware

judge() {
  on_metal && on_intel prefetchers || return
  local on text
  if [[ -n ${MACHINE[prefetchers]-} ]]; then
    read -ra on <<<"${MACHINE[prefetchers]}"
    on=("${on[@]/adjacent/adjacent-line}")
    listed text "${on[@]/streamer/DCU streamer}"
    declined "these prefetchers are on: $text"
  elif [[ -n ${MACHINE[prefetchers]+set} ]]; then
    met 'the three prefetchers are off'
  elif [[ ${BIOS[prefetch]-} == @(good|bad) ]]; then
    read_from=${BIOS[source]}
    text="the BIOS has ${BIOS[prefetch_shown]}"
    if [[ ${BIOS[prefetch]} == good ]]; then met "$text"; else declined "$text"; fi
  else
    unseen "the prefetchers were not seen; audit as root after 'modprobe msr', or use --bios FILE"
  fi
}

fix() {
  advise_bios prefetch 'try turning the three prefetchers off'
  advise_preset
  advise 'This can slow pattern matching. Compare the loss under the same traffic, and keep the better setting.'
}
