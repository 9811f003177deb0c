# The audit as one page. The layout and the funnel are not in its JSON, so they come from the facts.
import core/shares reports/page reports/picture facts/store

# print_html AUDIT.json
print_html() {
  {
    print_running_layout
    cat -- "$WORK/funnel"
  } >"$WORK/page-records"
  render_page check --argjson fewest "$FEWEST_EVENTS" --rawfile facts "$WORK/page-records" <"$1"
}

print_running_layout() {
  local port capture isolated
  print_cpus
  if [[ -n ${MACHINE[isolated_cpus]+set} ]]; then
    cpus_union isolated "${MACHINE[isolated_cpus]}"
    print_record isolated "$isolated"
  fi
  for port in ${MACHINE[ports]-}; do
    use_port "$port"
    for capture in ${PORT[captures]:-$port}; do print_card "$port" "$capture"; done
  done
}

# print_card PORT CAPTURE
print_card() {
  local threads workers interrupts
  use_capture "$2"
  use PORT "$1"
  read -ra threads <<<"${CAPTURE[worker_cpus]-}"
  cpus_union workers "${threads[*]}"
  # An interrupt that may go to several CPUs is on one of them, and only the effective list says which.
  interrupts=${PORT[irq_effective]-}
  [[ -n $interrupts || ${PORT[irq_cpus]-} != +([0-9 ]) ]] || interrupts=${PORT[irq_cpus]}
  cpus_union interrupts "$interrupts"
  print_record card "$1" "${CAPTURE[interface]-$1}" "${PORT[node]-}" "${PORT[queues]-}" "${CAPTURE[cluster_type]-}" \
    "${#threads[@]}" "${CAPTURE[pinned]-}" "$workers" "$interrupts"
}
