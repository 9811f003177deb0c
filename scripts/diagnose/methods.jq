# The words for a log's capture method. The checks judge each method by AF_PACKET's counters, into which
# parse/stats/methods.awk turns its own; AF_PACKET's names and fixes must not reach the reader.

def methods: {
  dpdk: {title: "DPDK port", where: "at the DPDK ports", counter: "capture.rx_errors of capture.packets",
         overflow: "The DPDK ports lose packets", before: "The DPDK ports lost packets for a while",
         fix: "Read capture.dpdk.imissed, no_mbufs and ierrors while it is dropping."},
  "af-xdp": {title: "AF_XDP socket", where: "at the AF_XDP sockets", counter: "capture.kernel_drops, beside capture.afxdp_packets",
             overflow: "The AF_XDP sockets drop packets", before: "The AF_XDP sockets dropped packets for a while",
             fix: "Give each receive queue of the card a thread, under af-xdp. If the workers are busy, add queues and threads, or remove rules."},
  dag: {title: "DAG stream", where: "at the DAG card", counter: "capture.dag_drops, beside capture.dag_packets",
        overflow: "The DAG card drops packets", before: "The DAG card dropped packets for a while",
        fix: "Spread the load over more streams and threads, or remove rules."},
  pfring: {title: "PF_RING ring", where: "at the PF_RING rings", counter: "capture.kernel_drops, beside capture.kernel_packets",
           overflow: "The PF_RING rings overflow", before: "The PF_RING rings overflowed for a while",
           fix: "If the workers are busy, raise threads under pfring in suricata.yaml, or remove rules; with ZC, give each queue an entry. If they are not, load pf_ring with a larger min_num_slots, or with ZC lengthen the card's ring. Then restart Suricata."},
  netmap: {title: "netmap send", where: "as netmap passed them on", counter: "capture.kernel_drops, which counts failed sends",
           overflow: "netmap cannot send packets on", before: "netmap could not send packets on for a while",
           fix: "The sending ring of copy-iface was full. Check that port's link and speed, and give both sides as many rings and threads. Then lengthen that port's rings, raise the sysctl dev.netmap.buf_num to match, and restart Suricata. What netmap fails to receive shows only in the card's counters."},
  pcap: {title: "libpcap buffer", where: "at libpcap's buffer", overflow: "libpcap's buffer overflows", before: "libpcap's buffer overflowed for a while",
         fix: "In suricata.yaml raise buffer-size under pcap, as to 64mb, and restart Suricata. libpcap reads a port with one thread, so on Linux start Suricata with --af-packet where that thread is busy."},
  # Suricata 6's AF_PACKET, libpcap, PF_RING and netmap all name their counters alike.
  unnamed: {title: "Capture ring", where: "at the capture rings",
            overflow: "The capture rings overflow", before: "The capture rings overflowed for a while"}
};

# Takes the growth of imissed, no_mbufs and ierrors.
def dpdk_words:
  [[.[0], "capture.dpdk.imissed", "The workers empty the receive queues too slowly. Add threads on CPUs of their own, or remove rules. For bursts, raise rx-descriptors under dpdk."],
   [.[1], "capture.dpdk.no_mbufs", "The pool of packet buffers runs out. Raise mempool-size under dpdk."],
   [.[2], "capture.dpdk.ierrors", "Frames arrive damaged or too long. Check mtu under dpdk, then the cable and the optics."]]
  | map(select(.[0] != "0")) | select(length > 0)
  | {evidence: map("\(.[1]) grew by \(.[0])"), fix: max_by(.[0] | tonumber)[2]};

# On the document, with its causes. $method is its record, if the log names one.
def in_words_of($method):
  if .source != "statistics" or $method[0] == "af-packet" then . else
    ((methods[$method[0] // "unnamed"] // methods.unnamed) + (first(select($method[0] == "dpdk") | $method[1:] | dpdk_words) // {})) as $words
    | def named: if .counter then .counter = ($words.counter // .counter) else . end;
      (.funnel[] | select(.stage == "capture-ring")) |= (. + ($words | {title, where}) | named | .parts |= map(named))
    | .causes |= map(
        if .cause == "overflow" or .cause == "past-overflow" then
          .title = (if .cause == "overflow" then $words.overflow else $words.before end)
          | .evidence += (if .cause == "overflow" then $words.evidence // [] else [] end)
          | if $method then .fix = ($words.fix // "Spread the load over more threads, or remove rules.") | .commands = [] else . end
        else . end)
    | if $method[0] == "dpdk" then .workers[].drops = null else . end
  end;
