# `ip -s link` and ifconfig, in its old form and its new.
/^[0-9]+: [^ :]+: <[A-Z_,-]*>|^[^ :]+: flags=[0-9a-f]+<|^[^ ]+ +Link encap:|^[ \t]*RX: +bytes +packets|^[ \t]*RX packets[ :][0-9]/ ||
KIND == "ip-link" && /^[ \t]*([RT]X[ :]|link\/|inet6? |ether |altname |valid_lft |collisions:|device |Interrupt:|[A-Z ]+MTU:|[0-9][0-9.kMGT ]+$)/ {
  claim("ip-link")
  next
}
