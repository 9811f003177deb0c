recommend 'Run the DIMMs at their rated speed' advised practice by-hand
read_from='dmidecode -t 17'
expected="the DIMMs' rated speed, or the highest speed that the CPU supports"
import advice/firmware

# Firmware rounds one speed to 2666 or 2667, and real steps are over 100 MT/s apart.
ROUNDING=10

judge() {
  on_metal && need MACHINE.dimms || return
  local speed=${MACHINE[dimms_speed]-} rated=${MACHINE[dimms_rated]-}
  local slowest=${MACHINE[cpu_slowest]-} fastest=${MACHINE[cpu_fastest]-}
  local text="DIMMs rated for $rated MT/s run at $speed MT/s"
  if [[ -z $speed || -z $rated ]]; then
    unseen "the firmware does not report the DIMMs' speeds (see the server's management console)"
  elif ((speed + ROUNDING >= rated)); then
    met "$text"
  elif [[ -n $fastest ]] && ((speed + ROUNDING >= fastest)); then
    not_applicable "$text, the highest speed that this CPU supports"
  elif [[ ${BIOS[memspeed]-} == bad ]]; then
    unmet "$text, with ${BIOS[memspeed_shown]} in the BIOS"
  elif [[ -z $slowest ]]; then
    unseen "$text, and suritune does not know this CPU's limit (see its data sheet)"
  elif ((speed + ROUNDING >= slowest)); then
    unseen "$text, which is the limit of some CPUs of this family (see this model's data sheet)"
  else
    unmet "$text"
  fi
}

fix() {
  advise_bios memspeed 'let memory run at its highest speed'
  advise "Use only one DIMM on each channel. Look up the highest memory speed in the CPU's data sheet."
}
