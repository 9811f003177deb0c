declare -gA PCAP=()
read_capture() {
  PCAP[path]=$(readlink -f -- "$1")
  PCAP[packets]=$(($(stat -L -c %s -- "$1") / 600)) PCAP[bytes]=$(stat -c %s -- "$1") PCAP[seconds]=1
}
