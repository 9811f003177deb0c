# How a script refuses, and saves what it changes, in the form of script-parts.sh. The scripts of examples/ hold copies.

# consent NAME REASON
consent() {
  [[ ,$ALLOW, != *,$1,* ]] || return 0
  [[ -n $DRY_RUN ]] || die "$2; nothing was changed. To go on, add $1 to ALLOW"
  echo "This needs $1 in ALLOW: $2."
}

# An address or a route, here or on a bond, bridge or VLAN above, means that someone depends on the port.
guard_address() {
  local used upper
  used=$(ip -o address show dev "$1" && ip route show table all dev "$1")
  ! grep -Eqv '^$|(^|inet6 |local |cast )(fe80|ff00):' <<<"$used" || consent addressed-port "$1 has an address or a route"
  for upper in "/sys/class/net/$1"/upper_*; do [[ ! -e $upper ]] || guard_address "${upper##*/upper_}"; done
}

# A reset blinds a Suricata that captures here, and cuts an inline link. An unreadable configuration may be inline.
guard_reset() {
  local sockets comm upper arguments
  [[ ! -e /sys/class/net/$1/brport ]] || consent inline-outage "$1 passes traffic in a bridge"
  while read -r comm; do
    sockets=$(awk -v at="$(<"/sys/class/net/$1/ifindex")" '$5 == at || $5 == "0" { print "socket:[" $9 "]" }' /proc/net/packet)
    grep -qsF "${sockets:-no socket}" "${comm%/*}/maps" || [[ $(ip -o link show dev "$1") == *' xdp'* ]] || continue
    consent link-reset "Suricata captures on $1, and a reset loses some seconds of traffic"
    mapfile -d '' -t -s 1 arguments <"${comm%/*}/cmdline"
    [[ $(cd "${comm%/*}/cwd" && suricata "${arguments[@]}" --dump-config 2>&1 || echo "copy-iface = $1")$'\n' != *"copy-iface = $1"$'\n'* ]] ||
      consent inline-outage "traffic may pass inline through $1, and a reset stops it"
  done < <(grep -lsx Suricata-Main /proc/[0-9]*/comm /dev/null)
  for upper in "/sys/class/net/$1"/upper_*; do [[ ! -e $upper ]] || guard_reset "${upper##*/upper_}"; done
}

# save KIND TARGET KEY OLD NEW: before the change, so that undo works whatever ends this script.
save() {
  local boot=lasting
  [[ -z $DRY_RUN && $4 != "$5" ]] || return 0
  [[ $1 =~ boot|service|include ]] || read -r boot </proc/sys/kernel/random/boot_id
  local line="$boot ${*:1:4} > $5 > $NAME"
  [[ -s $SAVED ]] || install -D -m 600 /dev/stdin "$SAVED" <<<'format 2'
  grep -qx 'format 2' "$SAVED" || { grep -qx 'format 1' "$SAVED" && sed -i '1s/1/2/' "$SAVED"; } || die "$SAVED is not in format 1 or 2"
  grep -qxF "$line" "$SAVED" || { echo "$line" >>"$SAVED" && sync "$SAVED"; } || die "cannot write $SAVED"
}

# save_port PORT old|new: undo takes back what differs between the two.
save_port() {
  [[ -z $DRY_RUN ]] || return 0
  install -D -m 600 /dev/stdin "$SAVED.${stamp:=$(date +%s%N)}.$1.$2" <<<"$(port_state "$1")" || die "cannot write $SAVED"
  save port "$1" "$stamp" old new
}

# port_state PORT: all that a script, or the reset that it causes, can change.
port_state() {
  local part device=/sys/class/net/$1/device
  for part in l g c k a x -show-priv-flags; do echo "@ $part" && ethtool "-$part" "$1"; done
  for part in tcp4 udp4 tcp6 udp6; do echo "@ $part" && ethtool -n "$1" rx-flow-hash $part; done
  echo '@ link' && ip -o link show dev "$1"
  echo '@ cpus' && awk '{ print $1, $NF }' /proc/interrupts && grep . /proc/irq/*/smp_affinity_list /dev/null
  echo '@ irqs' && { ls "$device/msi_irqs" || ls "$device"/../virtio*/../msi_irqs /dev/null; }
} 2>/dev/null

# port_values PORT: turns what `port_state` printed into lines of KIND PORT KEY VALUE.
port_values() {
  awk -v port="$1" 'function is(kind, key, value) { v[kind " " port " " key] = value }
    { name = $1; sub(/:$/, "", name) } $1 == "@" { at = $2; next }
    at ~ /^[lg]$/ && /^(RX|Combined):\t+[0-9]/ { is(at == "l" ? "channels" : "ring", tolower(name), $2) }
    at == "c" && /^Adaptive RX/ { adaptive = $3 } at == "c" && /^rx-usecs:[ \t]+[0-9]/ { is("coalesce", "rx", adaptive " " $2) }
    at == "k" && $2 ~ /^o(n|ff)$/ && !/fixed|^(tx-checksumming|scatter-gather|tcp-segm)/ { is("offload", name, $2) }
    at == "a" && /^(Auto.*|RX|TX):/ { is("pause", "frames", frames = frames (frames ? " " : "") $2) }
    at ~ /priv/ && /: o(n|ff)$/ && NF < 4 { is("flag", name, $NF) }
    at == "x" && /^ *[0-9]+: / { for (i = 2; i <= NF; i++) { slots[$i]++; if ($i >= queues) queues = $i + 1 } }
    at == "x" && /^..:..:..:/ && /[1-9a-f]/ { is("rss", "hkey", $1) } /^ +(toeplitz|xor|crc32): on/ { is("rss", "hfunc", name) }
    /^ +symmetric-xor: off/ { is("rss", "xfrm", "none") } /^ +symmetric-.*: on/ { is("rss", "xfrm", name) }
    at ~ /[46]$/ && /^(L[234]|VLAN|IP)/ { is("rss", at, fields[at] = fields[at] (/^L2/ ? "m" : /^VLAN/ ? "v" : /^L3/ ? "t" : /SA/ ? "s" : /DA/ ? "d" : /0/ ? "f" : "n")) }
    at == "link" { is("link", "mtu", $4 == "mtu" ? $5 : $6); for (i = split("MULTICAST NOARP PROMISC UP", f); i; i--) is("link", f[i], $3 ~ "[<,]" f[i] "[,>]" ? "yes" : "no") }
    at == "cpus" { if (split($0, f, "[/:]") > 4 && NF == 1) cpus[f[4]] = f[6]; else alike[names[name] = $NF]++ }
    at == "irqs" && $1 in names && $1 in cpus { is("irq", alike[names[$1]] > 1 ? $1 : names[$1], cpus[$1]) }
    END { for (q = 0; q < queues; q++) is("rss", "weight", shares = shares (q ? " " : "") (slots[q] + 0)); for (id in v) print id, v[id] }'
}

# look 'KIND TARGET KEY': sets those three, `file`, and `value`, which may be `gone`. A port is read once into `seen`.
look() {
  kind=${1%% *} target=${1#* } key=${1##* } value=gone
  target=${target% *} file=$target/$key
  case $kind/$target in
    file/* | irq/*)
      # A reset renumbers a queue's interrupt, so it is saved by name, unless others share that.
      [[ $kind == file ]] || for file in /proc/irq/*/"$key"/../smp_affinity_list "/proc/irq/$key/smp_affinity_list"; do [[ ! -e $file ]] || break; done
      [[ ! -e $file ]] || read -r value <"$file"
      ;;
    task/*) [[ ! -e /proc/$target ]] || value=$(awk '/^Cpus_allowed_list/ { print $2 }' "/proc/$target/status") ;;
    service/*) systemctl --quiet "is-$key" "$target" 2>/dev/null && value=yes || value=no ;;
    include/*)
      target=${target//%20/ } && file=${target%/*}/$key
      grep -qs "^[^#]*$key" "$target" && value=$(cksum <"$file") || value=absent
      ;;
    channels/* | ring/* | coalesce/* | offload/* | flag/* | pause/* | link/* | rss/*)
      [[ -n ${seen[$target]-} ]] || seen[$target]=$'\n'$(port_state "$target" | port_values "$target")
      [[ ! ${seen[$target]} =~ $'\n'"$1 "([[:print:]]+) ]] || value=${BASH_REMATCH[1]}
      ;;
  esac
}

# put_config FILE TEXT: once Suricata has tested it. The test loads no rules and opens none of the sensor's logs.
put_config() {
  local trial copy status=0
  trial=$(mktemp -d) && copy=$(mktemp "$1.XXXXXX") && printf '%s\n' "$2" >"$copy" || return
  printf '%s\n' '%YAML 1.1' --- run-as: outputs: logging: {classification,reference-config,threshold}'-file: /dev/null' >"$trial/quiet.yaml"
  { suricata -T -c "$copy" -S /dev/null -l "$trial" --include "$trial/quiet.yaml" >"$trial/said" 2>&1 &&
    cp --attributes-only --preserve=mode,ownership,xattr "$1" "$copy" && mv "$copy" "$(readlink -f "$1")"; } || { cat "$trial/said" >&2 && status=1; }
  rm -rf "$trial" "$copy"
  return "$status"
}
