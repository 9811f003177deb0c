# A filter for what suricata-config.awk kept: only listed keys pass, with values of a listed shape.
# Where the audit reports any key that Suricata does not read, an unlisted one stays as unlisted-N.

function has_listed_shape(text) {
  if (text == "" || text == "(null)") return 1
  if (MEANT ~ /^(bpf-filter|sensor-name|filename)$/) return 0
  if (("port", MEANT) in LISTED) return is_public_port(text)
  if (("path", MEANT) in LISTED) return text == public_path(text)
  return is_word(text) || is_pci(text) || is_cpu_list(text) || tolower(text) ~ /^(-?[0-9]+(\.[0-9]+)? *([kmgt]i?b?|b)?|0x[0-9a-f]+)$/
}

# A hidden size might be a sound one, and Suricata does not start on a bad one.
function stand_in(key, text) { return key ~ /^[^0-9]*memcap$/ && text != "(hidden)" ? "(not a size)" : "(hidden)" }

$0 == "(end)" { print }

(at = index($0 " ", " = ")) {
  key = substr($0, 1, at - 1)
  text = substr($0, at + 3)
  if (is_listed(key)) {
    print key " = " (has_listed_shape(text) ? text : stand_in(key, text))
  } else if (SECTION in NAMES_IN && !((SECTION, "*") in READ_IN) || LISTED_PART ~ /^(af-packet|af-xdp|dpdk|threading)/) {
    split(substr(key, length(LISTED_PART) + 2), below, ".")
    if (!seen[LISTED_PART, below[1]]++) print LISTED_PART ".unlisted-" ++unlisted[LISTED_PART] " = (hidden)"
  }
}
