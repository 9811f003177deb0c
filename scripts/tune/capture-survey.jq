# What a capture contains, from the flow records on standard input and Suricata's last counters.
include "core/terminal";
include "tune/capture-filters";

def most_flows: 5;
def most_protocols: 6;
def most_ports: 12;

def total(value): reduce (.[] | value) as $value (0; . + $value);
def percent_of($whole): "\(. * 100 / $whole | round)%";
def epoch: (.[:19] + "Z" | fromdate) + ("0" + .[19:26] | tonumber);
def short_address: split(":") | if length == 1 then .[0] else map(sub("^0{1,3}"; "")) | join(":") | sub("(:0){2,}:"; "::") end;

# Without a handshake, the lower port is taken for the server's.
def flow:
  (.proto == "TCP" and (.tcp.syn | not)) as $midstream
  | (if ($midstream or .app_proto == "failed") and .src_port < .dest_port then [.dest_ip, .src_ip, .src_port]
     else [.src_ip, .dest_ip, .dest_port] end) as [$client, $server, $port]
  | {$client, $server, $port, $midstream, protocol: .proto, app_protocol: (.app_proto | if . == "failed" then null else . end),
     tags: (.vlan | length)}
    + (.flow | {start, "end": .end, packets: (.pkts_toserver + .pkts_toclient), bytes: (.bytes_toserver + .bytes_toclient),
                one_sided: (.pkts_toserver == 0 or .pkts_toclient == 0)});

def heaviest($capture):
  group_by([.client, .server, .protocol, .port]) | sort_by(-total(.bytes))[:most_flows]
  | map((max_by(.bytes) | {client, server, protocol, port, app_protocol} | (.client, .server) |= short_address)
        + {connections: length, packets: total(.packets), bytes: total(.bytes), tags: (map(.tags) | max)}
        | .byte_share = .bytes / $capture.bytes
        | .tags as $tags | .match = (conversation_filter | under_vlans($tags)) // null);

# Filters that divide the packets among them. A server port belongs to the protocol with the most packets on it.
def protocols($tags):
  map(select(.protocol == "TCP" or .protocol == "UDP")) | group_by([.protocol, .port])
  | map({service: "\(.[0].protocol | ascii_downcase) port \(.[0].port)", packets: total(.packets),
         name: (map(select(.app_protocol)) | group_by(.app_protocol) | max_by(total(.packets))[0].app_protocol)}
        | select(.name))
  | group_by(.name) | map(sort_by(-.packets)[:most_ports]) | sort_by(-total(.packets))[:most_protocols]
  | map({name: .[0].name, filter: (map(.service) | join(" or "))}) as $named
  | def without($earlier): if $earlier == [] then . else "(\(.)) and not (\($earlier | map(.filter) | join(" or ")))" end;
    [(range($named | length) as $at | $named[$at] | .filter |= without($named[:$at])),
     ("TCP", "UDP" | {name: "other \(.)", filter: (ascii_downcase | without($named))})
     | .filter |= under_vlans($tags)]
    + [{name: "not TCP or UDP", filter: "not (\("tcp or udp" | under_vlans($tags)))"}];

# The shares from which a note is given are our estimates.
def notes($capture; $decoder):
  map(select(.protocol == "TCP")) as $tcp | ($tcp | total(.packets)) as $tcp_packets
  | (select($damage != "")
     | "The capture is truncated or damaged (\($damage)). Its first \($capture.packets | show_count) packets were used."),
    (select($limited)
     | "Only the first \($capture.packets | show_count) packets (\($capture.bytes | show_bytes)) of the capture were used. "
       + "A larger --budget uses more, up to 1 GiB or a quarter of the free space in TMPDIR."),
    ($decoder.event | (.ipv4.trunc_pkt // 0) + (.ipv6.trunc_pkt // 0) | select(. * 100 > $capture.packets)
     | "\(percent_of($capture.packets)) of the packets were captured only in part, and Suricata does not inspect those. "
       + "The results do not describe your traffic. Capture again with 'tcpdump -s 0'."),
    (select($bad_checksums != "")
     | "\($bad_checksums) have a bad checksum, probably because of an offload on the capturing host. "
       + "Checksums were not validated in these runs."),
    (select($decoder.max_pkt_size > 9300)
     | "The capture has packets of up to \($decoder.max_pkt_size | show_count) bytes, probably merged by GRO, LRO or TSO. "
       + "The wire has more and smaller packets, so the time per packet is too high."),
    ($tcp | map(select(.one_sided and .packets > 6)) | total(.packets) | select(. * 5 > $tcp_packets)
     | "\(percent_of($tcp_packets)) of the TCP packets are in flows with only one direction. Suricata inspects little of those, "
       + "so the costs are too low. If a TAP has two interfaces, capture both and merge the files."),
    ($tcp | map(select(.midstream and (.one_sided | not))) | total(.packets) | select(. * 2 > $tcp_packets)
     | "\(percent_of($tcp_packets)) of the TCP packets are in flows that began before the capture. "
       + "Without stream.midstream, Suricata does not reassemble or bypass those, so the costs and gains are too low. Capture for longer.");

$counters[-1].stats.decoder as $decoder
| [inputs | flow]
| {$name, packets: $decoder.pkts, bytes: $decoder.bytes, flows: length, $limited, truncated: ($damage != ""),
   seconds: (if . == [] then 0 else (map(.end) | max | epoch) - (map(.start) | min | epoch) | . * 1000 | round / 1000 end)} as $capture
| {$capture, notes: [notes($capture; $decoder)], flows: heaviest($capture), protocols: protocols(map(.tags) | max // 0)}
