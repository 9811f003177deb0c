# The file is missing, or the kernel or the driver refuses it. Suricata then captures without the program.
import causes/shared/log

cause 'The eBPF or XDP program is not loaded' certain answers-start method=af-packet order=2320
signs=(
  'failed to load XDP filter file'
  'Error when loading XDP filter file'
  'Unable to set XDP on'
  'XDP support is not built-in'
)

detect() { logged_warning ebpf; }

remedy() {
  case $SAID in
    *'not buil'*) advise "Install a Suricata whose 'suricata --build-info' shows eBPF and XDP support, or remove those keys from the af-packet entry." ;;
    *[Ss]et*XDP*) advise "The driver refused the program. Lower the MTU or the number of queues, or set 'xdp-mode: soft' in the af-packet entry. Then restart Suricata." ;;
    *) advise 'See that the .bpf file in the af-packet entry of suricata.yaml exists, and was built with this Suricata. Loading it needs root, and enough locked memory. Then restart Suricata.' ;;
  esac
}
