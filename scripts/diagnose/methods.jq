# The words for an overflow with another capture method than AF_PACKET. A method that suritune does not check has its
# fix here; the others have it in advice/methods.

def overflows: {
  dpdk: {now: "The DPDK ports drop packets", before: "The DPDK ports dropped packets for a while"},
  "af-xdp": {now: "The AF_XDP sockets drop packets", before: "The AF_XDP sockets dropped packets for a while"},
  dag: {now: "The DAG NIC drops packets", before: "The DAG NIC dropped packets for a while",
        fix: "Distribute the load over more streams and threads, or remove rules."},
  pfring: {now: "The PF_RING rings overflow", before: "The PF_RING rings overflowed for a while",
           fix: "If the workers are busy, raise threads under pfring in suricata.yaml, or remove rules. With ZC, give each queue an entry. If the workers are not busy, load pf_ring with a larger min_num_slots, or with ZC increase the NIC's RX ring. Then restart Suricata."},
  netmap: {now: "netmap cannot forward packets", before: "netmap could not forward packets for a while",
           fix: "The TX ring of copy-iface was full. Check that interface's link and speed, and give both sides the same number of rings and threads. Then increase that interface's rings, raise the sysctl dev.netmap.buf_num to match, and restart Suricata. Only the NIC's counters show what netmap fails to receive."},
  pcap: {now: "libpcap's buffer overflows", before: "libpcap's buffer overflowed for a while",
         fix: "In suricata.yaml, under pcap, raise buffer-size, for example to 64mb. Then restart Suricata. libpcap reads an interface with one thread. If that thread is busy on Linux, start Suricata with --af-packet."},
  unnamed: {now: "The capture buffers overflow", before: "The capture buffers overflowed for a while"}
};

# On the document, with its causes. $method is as `other_method` gives it.
def in_words_of($method):
  if $method == null then . else
    (overflows[$method] // overflows.unnamed + {fix: "Distribute the load over more threads, or remove rules."}) as $words
    | .causes |= map(
        if .cause == "overflow" or .cause == "past-overflow" then
          .title = (if .cause == "overflow" then $words.now else $words.before end)
          | if $words.fix then .fix = $words.fix | .commands = [] else . end
        else . end)
    | if $method == "dpdk" then .workers[].drops = null else . end
  end;
