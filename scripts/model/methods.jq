# The words for the stage at which each capture method hands packets to the workers. Its counts are those that
# parse/stats/methods.awk works out from the method's own counters.
include "core/records";

def ring_words: {
  dpdk: {title: "DPDK port", where: "at the DPDK ports", counter: "capture.rx_errors of capture.packets"},
  "af-xdp": {title: "AF_XDP socket", where: "at the AF_XDP sockets", counter: "capture.kernel_drops, beside capture.afxdp_packets"},
  dag: {title: "DAG stream", where: "at the DAG NIC", counter: "capture.dag_drops, beside capture.dag_packets"},
  pfring: {title: "PF_RING ring", where: "at the PF_RING rings", counter: "capture.kernel_drops, beside capture.kernel_packets"},
  netmap: {title: "netmap send", where: "as netmap passed them on", counter: "capture.kernel_drops, which counts failed sends"},
  pcap: {title: "libpcap buffer", where: "at libpcap's buffer"},
  # Suricata 6's AF_PACKET, libpcap, PF_RING and netmap all use the same counter names.
  unnamed: {title: "Capture buffer", where: "at the capture buffers"}
};

# On the records. Null for AF_PACKET, and "unnamed" where the method is unknown or there are several.
def other_method:
  if of_type("source")[0][0] == "statistics" then of_type("method")[0][0] // "unnamed"
  else [of_type("read-by")[][0] | select(. != "")] | unique | if length > 1 then "unnamed" else .[0] end end
  | select(. != "af-packet") // null;

# On a funnel.
def in_ring_words($method):
  if $method == null then . else
    (ring_words[$method] // ring_words.unnamed) as $words
    | def named: if .counter then .counter = ($words.counter // .counter) else . end;
      (.[] | select(.stage == "capture-ring")) |= (. + ($words | {title, where}) | named | .parts |= map(named))
  end;
