# Capture filters, in libpcap's syntax.

# Matches under up to $tags VLAN tags too. Each `vlan` moves the offsets of all that follows it, hence the nesting.
# A live capture has lost the outer tag, and matches one step earlier.
def under_vlans($tags): if $tags == 0 then . else "(\(.)) or (vlan and (\(under_vlans($tags - 1))))" end;

# Both directions between two hosts, for one service. The client's port changes with each connection.
def conversation_filter:
  ({TCP: "tcp port \(.port)", UDP: "udp port \(.port)", SCTP: "sctp port \(.port)", ESP: "esp"}[.protocol] // empty) as $service
  | "host \(.client) and host \(.server) and \($service)";

def any_of: if length == 1 then .[0] else map("(\(.))") | join(" or ") end;

# One filter for a list of flows.
def together: (map(.tags) | max // 0) as $tags | map(conversation_filter) | any_of | under_vlans($tags);
