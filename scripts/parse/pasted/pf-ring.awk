# The files under /proc/net/pf_ring.
/^(PF_RING Version|Polling Mode|Bound Device\(s\)|Tot Pkt Lost) *:/ ||
(KIND == "pf-ring" || COMMAND ~ /pf_ring/) && /^[A-Z#][A-Za-z0-9 .#()_\/-]*:[ \t]/ { claim("pf-ring"); next }
