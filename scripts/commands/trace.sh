# Watch the kernel for a few seconds with bpftrace, to see what no counter shows.
#
# Examples:
#   sudo suritune trace drops                       what the kernel discards, by reason
#   sudo suritune trace softirq                     time spent receiving, and batch sizes, for each CPU
#   sudo suritune trace preemption --seconds 30     what takes the CPU from a worker
#   sudo suritune trace symmetry --interface eth1   whether both directions of a flow reach one queue
#
# Options:
#   --seconds N       how long to watch; 10 by default, and Ctrl-C ends it early
#   --interface IF    for symmetry: the interface to watch
#   --addresses       for symmetry: print some split flows; otherwise no address is shown
#
# It changes nothing, but drops and symmetry run for every packet: on a sensor near its limit, keep them short.
# Exit status: 0 the trace ran, whatever it found; 2 it could not.
import trace/run

main() {
  parse_options 'seconds= interface= addresses' 1 "$@"
  option_number seconds 1 3600
  run_trace "${ARGUMENTS[0]-}"
}
