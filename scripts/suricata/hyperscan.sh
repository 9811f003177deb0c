import advice/config facts/yaml-keys

recommend 'Use Hyperscan for pattern matching (mpm-algo, spm-algo)' advised per-suricata by-apply by-hand
needs=(SURICATA.build)
read_from="'suricata --build-info', and mpm-algo and spm-algo in 'suricata --dump-config'"
expected='a build with Hyperscan or Vectorscan, and mpm-algo and spm-algo set to auto or hs'

judge() {
  local key
  if [[ ${SURICATA[detection]-} == no ]]; then
    not_applicable 'Suricata runs with --disable-detection'
  elif ! has hyperscan "${SURICATA[build]}"; then
    unmet 'this build has neither Hyperscan nor Vectorscan'
    advise "Install a Suricata build for which 'suricata --build-info' shows 'Hyperscan support: yes'. On Arm, the build needs Vectorscan."
  elif has sse2 "${MACHINE[cpu_flags]-}" && ! has ssse3 "${MACHINE[cpu_flags]}"; then
    unmet 'the CPU reports no SSSE3 support, which Hyperscan needs'
    advise "In a virtual machine, pass the host's CPU model through to the guest."
    caused_by hardware.cpu-features
  elif need SURICATA.config; then
    for key in mpm-algo spm-algo; do
      allows_hyperscan "$key" || was_measured "$key" || unmet "$key is ${CONFIG[$key]}, though this build has Hyperscan"
    done
    need MACHINE.cpu_flags
    met 'Hyperscan is built in and in use'
  fi
}

fix() {
  local key values=()
  has hyperscan "${SURICATA[build]-}" || return 0
  for key in mpm-algo spm-algo; do
    allows_hyperscan "$key" || was_measured "$key" || values+=("$key" auto)
  done
  want yaml "$subject" "${values[@]}"
}
