# ethtool's output. Its heading may be cut off, and grep leaves only some of its lines.
/^(NIC statistics|(Features|(Offload|Ring|Channel|Pause|Coalesce) parameters|Settings) for [^ ]+):/ ||
/^RX flow hash indirection table for |^Pre-set maximums:|^driver: [A-Za-z0-9_.-]+ *$/ ||
/^[ \t]*((generic|large)-receive-offload|rx-gro-hw|[rt]x-checksumming): (on|off)/ ||
/^[ \t]*(port[.])?rx[_0-9-][a-z0-9_.-]*(packets|errors|dropped|drops|discards|buffer|resources|count)(_phy|[.]nic)?: +[0-9]+ *$/ {
  claim("ethtool")
  next
}
# A key of YAML at the margin, or with nothing after it, is no line of ethtool's.
KIND == "ethtool" && (/^[ \t]+[^ \t#-][^:]*:.*[^ \t]|^[ \t]+[0-9A-Za-z\/]+(Full|Half)|^([0-9a-f][0-9a-f]:)+[0-9a-f][0-9a-f]/ ||
  /^[a-z0-9_-]+: +(on|off)|^([rt]x|supports|stats-block|pkt-rate|sample)[_-][^:]*:|^((firmware-|expansion-rom-)?version|bus-info):/ ||
  /^(RX|TX|RSS|CQE|TCP data|Other|Combined|Current hardware|Adaptive|Autonegotiate|Operation not)[^:]*(:|$)/) { claim("ethtool"); next }
