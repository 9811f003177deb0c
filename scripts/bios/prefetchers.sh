recommend 'Consider turning three CPU prefetchers off' advised practice by-hand
read_from='MSR 0x1a4'
expected='the hardware, adjacent-line and DCU streamer prefetchers off, if that reduces packet loss'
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
    unseen "the prefetcher settings could not be read (run 'modprobe msr' and repeat the check as root, or use --bios FILE)"
  fi
}

fix() {
  advise_bios prefetch 'try turning the three prefetchers off'
  advise_preset
  advise 'This change can make pattern matching slower. Compare the packet loss before and after, with the same traffic, and keep the better setting.'
}
