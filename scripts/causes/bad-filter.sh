# libpcap cannot compile the filter. A stray word on the command line also counts as one.
import causes/shared/log

cause 'The capture filter is not valid' certain answers-start order=2170
signs=('failed to compile BPF' 'bpf compilation error')

remedy() {
  advise "Fix bpf-filter in suricata.yaml, or the file of -F; 'tcpdump -d FILTER' tests a filter. Suricata also takes any stray word on its command line for a filter. $START_AGAIN"
}
