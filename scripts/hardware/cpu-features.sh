recommend 'Use a CPU with SSSE3 and AVX2 for Hyperscan' advised practice by-hand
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
    unmet 'the CPU has no SSSE3, and Hyperscan cannot run without SSSE3'
  elif ! has avx2 "$flags"; then
    unmet 'the CPU has SSSE3 but no AVX2, so Hyperscan is slower'
  elif has avx512bw "$flags"; then
    met 'the CPU has SSSE3, AVX2 and AVX-512'
  else
    met 'the CPU has SSSE3 and AVX2'
  fi
}

fix() {
  if [[ ${MACHINE[virtual]-} == yes ]]; then
    advise "Give the virtual machine the host's CPU model (libvirt: host-passthrough, Proxmox: type host, VMware: a newer EVC mode). Then power the virtual machine off and on."
  else
    advise 'Move the sensor to a CPU with AVX2: Intel Haswell, AMD Zen, or later.'
  fi
}
