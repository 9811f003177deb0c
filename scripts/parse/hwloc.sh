# Runs hwloc, the only source of CPUs, caches and nodes.

# hwloc_xml [OPTION...]: the whole machine, whatever CPUs this process is confined to.
hwloc_xml() {
  local lstopo
  for lstopo in lstopo-no-graphics lstopo; do
    if hash "$lstopo" 2>/dev/null; then
      # Its x86 backend would visit every CPU in turn, the workers' too.
      HWLOC_COMPONENTS=-x86 HWLOC_HIDE_ERRORS=2 "$lstopo" --disallowed --no-icaches "$@" --of xml -
      return
    fi
  done
  echo 'hwloc is not installed' >&2
  return 127
}
