recommend 'Let the NICs write into the L3 cache (DDIO)' advised practice by-hand
read_from='/proc/cpuinfo; the BIOS settings'
expected='a CPU with DDIO, and no BIOS setting that turns it off'
import advice/firmware

judge() {
  on_metal && on_intel DDIO || return
  if [[ ${BIOS[ddio]-} == bad ]]; then
    unmet "the BIOS has ${BIOS[ddio_shown]}"
  elif [[ ${MACHINE[cpu_ddio]-} == no ]]; then
    unmet "the ${MACHINE[cpu_model]-CPU} has no DDIO"
  elif [[ -z ${MACHINE[cpu_ddio]-} ]]; then
    unseen "suritune does not know whether ${MACHINE[cpu_model]-this CPU} has DDIO (see its data sheet)"
  elif [[ -n ${BIOS[source]-} && (${BIOS[ddio]-} == good || -z ${BIOS[ddio_fix]-}) ]]; then
    met "the CPU has DDIO, and nothing in ${BIOS[source]} is known to turn it off"
  else
    unseen_in_bios "whether DDIO is on (it is on by default)"
  fi
}

fix() {
  if [[ ${BIOS[ddio]-} == bad ]]; then
    advise_bios ddio 'turn direct cache access on'
  else
    advise 'For 10 Gbit/s and more, move the sensor to a Xeon Scalable CPU, which has DDIO.'
  fi
}
