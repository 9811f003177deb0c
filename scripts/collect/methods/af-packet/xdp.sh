# What each Suricata needs for XDP bypass, and has of it, into commands/suricata/PID/xdp. The lines are:
#   packaged yes|no|outdated           whether its package's filter is there, in a form that its libbpf reads
#   lacks CAPABILITY                   bpf or sys_resource
# and, where its configuration names a filter:
#   programs ID...                     the eBPF programs that it holds open
#   entries COUNT                      the size of its smallest table of flows
#   port NAME HELD HANDED REFUSED      flows: in the port's fuller table now; put in, and not, since the start
import collect/counters-sources core/xdp

collect_xdp() {
  local pid folder
  local -A PROBLEM=()
  for pid in "${SURICATA_PIDS[@]}"; do
    folder=$SNAPSHOT/commands/suricata/$pid
    read_credentials "$pid" || continue
    {
      describe_packaged_filter
      has_capability bpf || has_capability sys_admin || echo lacks bpf
      has_capability sys_resource || echo lacks sys_resource
      if grep -qs '^af-packet\.[0-9]*\.xdp-filter-file = ' "$folder/dump-config"; then
        list_held_objects
        list_tables
      fi
    } >"$folder/xdp"
  done
}

# libbpf 1 reads tables only from a section named .maps. The filter of Suricata 7.0.10 has them in `maps`.
describe_packaged_filter() {
  local path
  instance_path path "$pid" "$PACKAGED_FILTER" && [[ -d ${path%/usr/*}/usr ]] || return 0
  if [[ ! -f $path ]]; then
    echo packaged no
  elif ! grep -qsF .maps -- "$path" && grep -qs '/libbpf\.so\.[1-9]' -- "$ROOT/proc/$pid/maps"; then
    echo packaged outdated
  else
    echo packaged yes
  fi
}

# A table of flows is a hash, of type 1, 5, 9 or 10, whose values are two counters.
list_held_objects() {
  local files=("$ROOT/proc/$pid"/fdinfo/*)
  [[ -r ${files[0]-} ]] || return 0
  grep -hsE '^(prog_id|map_type|value_size|max_entries):' -- "${files[@]}" | awk '
    { value[$1] = $2 }
    $1 == "prog_id:" { programs = programs " " $2 }
    $1 == "max_entries:" && value["map_type:"] ~ /^(1|5|9|10)$/ && value["value_size:"] == 16 && (!least || $2 < least) { least = $2 }
    END { print "programs" (programs == "" ? " none" : programs); if (least) print "entries", least }'
}

list_tables() {
  ask_socket ebpf-bypassed-stat || return 0
  jq -r '.message | objects | to_entries[] | ["port", .key] + (.value | [([.ipv4_maps_count, .ipv6_maps_count] | max),
    .ipv4_success + .ipv6_success, .ipv4_fail + .ipv6_fail]) | map(tostring) | join(" ")' "$WORK/answer" 2>/dev/null
}
