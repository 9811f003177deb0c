# What the machine is: its name, kernel, CPUs, caches and memory.

collect_machine() {
  local now
  TZ=UTC printf -v now '%(%Y-%m-%dT%H:%M:%SZ)T' -1
  manifest suritune "$VERSION"
  manifest host "$HOSTNAME"
  manifest time "$now"
  manifest user "$EUID"
  keep "$ROOT"/proc/{meminfo,uptime,sys/kernel/osrelease} \
    "$ROOT"/sys/class/dmi/id/{sys_vendor,product_name} "$ROOT"/sys/hypervisor/type
  # The first CPU speaks for all, and some boards end this file with a serial number.
  awk 'NF == 0 { exit } !/^Serial/' "$ROOT/proc/cpuinfo" >"$SNAPSHOT/proc/cpuinfo" 2>/dev/null
  record hwloc.xml describe_topology
}

# hwloc's notes hold serial numbers and addresses; only the CPU's model is kept.
describe_topology() {
  import parse/hwloc
  if [[ -f $ROOT/commands/hwloc.xml ]]; then
    cat -- "$ROOT/commands/hwloc.xml"
  else
    hwloc_xml --no-io ${ROOT:+--input "$ROOT"}
  fi | awk '!/<info / || /<info name="(CPU|Architecture|Backend")/'
}
