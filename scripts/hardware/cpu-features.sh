recommend 'Give Hyperscan its vector instructions' advised practice by-hand
needs=(MACHINE.cpu_flags)
read_from='/proc/cpuinfo'
expected='SSSE3 and AVX2 on x86, or NEON on Arm'

judge() {
  local flags=${MACHINE[cpu_flags]}
  if has asimd "$flags"; then
    met 'the CPU has NEON, which Vectorscan uses'
  elif [[ -z ${MACHINE[cpu_vendor]-} ]]; then
    not_applicable 'the CPU is neither x86 nor 64-bit Arm'
  elif ! has ssse3 "$flags"; then
    nature=fault
    unmet 'the CPU shows no SSSE3, without which Hyperscan does not run'
  elif ! has avx2 "$flags"; then
    unmet 'the CPU shows SSSE3 but no AVX2, so Hyperscan runs its slower code'
  elif has avx512bw "$flags"; then
    met 'the CPU has SSSE3, AVX2 and AVX-512'
  else
    met 'the CPU has SSSE3 and AVX2'
  fi
}

fix() {
  if [[ ${MACHINE[virtual]-} == yes ]]; then
    advise "Give the guest the host's CPU model (libvirt: host-passthrough; Proxmox: type host; VMware: a newer EVC mode), then power it off and on."
  else
    advise 'Move the sensor to a CPU with AVX2: Intel Haswell, AMD Zen, or later.'
  fi
}
