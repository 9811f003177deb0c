# The binary or Hyperscan uses an instruction that this CPU lacks. A virtual machine's default CPU type often hides some.
import causes/shared/log

cause 'Suricata was built for a CPU with more instructions than this one' certain answers-start order=2020
signs=('Illegal instruction (core dumped)' 'trap invalid opcode' 'code=dumped, status=4/ILL')

detect() {
  logged illegal || return 0
  [[ -z ${LOG[simd]-} ]] || unmet "it was compiled for ${LOG[simd]}"
  [[ -z ${MACHINE[cpu_flags]-} || ${MACHINE[cpu_flags]} != *sse2* ]] || has ssse3 "${MACHINE[cpu_flags]}" ||
    unmet 'this CPU lacks SSSE3, which Hyperscan needs'
  ask_for 'grep -m 1 flags /proc/cpuinfo; suricata --build-info' 'which instructions the CPU lacks'
}

remedy() {
  advise "In a virtual machine, pass the host's CPU type through to the guest. Otherwise install a build made for this CPU, or configure yours with --disable-gccmarch-native."
  [[ ${LOG[hyperscan]-} == no ]] ||
    advise "Hyperscan needs SSSE3. To do without it, set 'mpm-algo: ac' and 'spm-algo: bm' in suricata.yaml. $START_AGAIN"
}
